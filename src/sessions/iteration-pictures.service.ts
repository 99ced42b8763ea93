import { Injectable } from '@nestjs/common';
import type { TaggedPicture } from '../common/http/send-picture.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
import type { ImageQuery } from './dto/iteration.dto.js';
import { IterationsService } from './iterations.service.js';
import { imageMissing } from './session-errors.js';
import { SessionsService } from './sessions.service.js';

@Injectable()
export class IterationPicturesService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
  ) {}

  /** The original, or with `maxSize` a preview. */
  async get(
    sessionId: string,
    index: number,
    { maxSize, input }: ImageQuery = {},
  ): Promise<TaggedPicture> {
    // One query as a rule, since a grid asks for dozens. The longer way says what is wrong.
    const iteration =
      (await this.iterations.findBySessionId(sessionId, [index])).get(index) ??
      (await this.iterations.get(await this.sessions.get(sessionId), index));
    const image = input === undefined ? iteration.image : iteration.inputs[input]?.image;
    if (!image && input !== undefined) {
      throw new PentimentoError(
        'NOT_FOUND',
        `Iteration ${index} of session '${sessionId}' keeps no picture as input ${input}; an input that has one has an imageUrl.`,
      );
    }
    if (!image) throw imageMissing({ id: sessionId }, index);
    return maxSize === undefined
      ? { tag: image.hash, load: () => this.originals.read(image) }
      : { tag: `${image.hash}-${maxSize}`, load: () => this.previews.forScreen(image, maxSize) };
  }
}
