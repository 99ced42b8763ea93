import { Injectable } from '@nestjs/common';
import type { TaggedPicture } from '../common/http/send-picture.js';
import { OriginalsService } from '../images/originals.service.js';
import { PreviewsService } from '../images/previews.service.js';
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
  async get(sessionId: string, index: number, maxSize?: number): Promise<TaggedPicture> {
    const session = await this.sessions.get(sessionId);
    const { image } = await this.iterations.get(session, index);
    if (!image) throw imageMissing(session, index);
    return maxSize === undefined
      ? { tag: image.hash, load: () => this.originals.read(image) }
      : { tag: `${image.hash}-${maxSize}`, load: () => this.previews.forScreen(image, maxSize) };
  }
}
