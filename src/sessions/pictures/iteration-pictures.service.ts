import { Injectable } from '@nestjs/common';
import { OriginalsService } from '../../images/originals.service.js';
import { PreviewsService } from '../../images/previews.service.js';
import { THUMBNAIL_SIDE } from '../../images/thumbnail.js';
import { ThumbnailsRepository } from '../../images/thumbnails.repository.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import type { ImageQuery } from '../dto/iteration.dto.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { imageMissing } from '../session-errors.js';
import { SessionsService } from '../sessions.service.js';

@Injectable()
export class IterationPicturesService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
    private readonly thumbnails: ThumbnailsRepository,
  ) {}

  /** The original, or with `maxSize` a preview. */
  async get(
    sessionId: string,
    index: number,
    { maxSize, input }: ImageQuery = {},
  ): Promise<TaggedPicture> {
    // A grid asks for dozens of thumbnails at once, so a stored one takes a single query.
    const isThumbnail = maxSize === THUMBNAIL_SIDE && input === undefined;
    const stored = isThumbnail && (await this.thumbnails.findOfIteration(sessionId, index));
    if (stored) {
      const picture = { bytes: stored.picture, mimeType: 'image/webp' };
      return { tag: `${stored.hash}-${maxSize}`, load: () => Promise.resolve(picture) };
    }

    const session = await this.sessions.get(sessionId);
    const iteration = await this.iterations.get(session, index);
    const image = input === undefined ? iteration.image : iteration.inputs[input]?.image;
    if (!image && input !== undefined) {
      throw new PentimentoError(
        'NOT_FOUND',
        `Iteration ${index} of session '${sessionId}' keeps no picture as input ${input}; an input that has one has an imageUrl.`,
      );
    }
    if (!image) throw imageMissing(session, index);
    return maxSize === undefined
      ? { tag: image.hash, load: () => this.originals.read(image) }
      : { tag: `${image.hash}-${maxSize}`, load: () => this.previews.forScreen(image, maxSize) };
  }
}
