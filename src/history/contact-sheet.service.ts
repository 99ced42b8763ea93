import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { drawContactSheet, FRAME_SIZE } from '../images/contact-sheet.js';
import type { ImageFacts, Picture } from '../images/image.js';
import { PreviewsService } from '../images/previews.service.js';
import type { Iteration } from '../sessions/iteration.js';

/** Beyond six by six, a model can no longer tell the frames apart. */
export const MAX_FRAMES = 36;

@Injectable()
export class ContactSheetService {
  constructor(private readonly previews: PreviewsService) {}

  async draw(iterations: Iteration[], maxBytes: number): Promise<Picture> {
    const frames = iterations.map(async ({ index, image }) => ({
      number: index,
      picture: image ? await this.thumbnailOf(image, FRAME_SIZE) : undefined,
    }));
    return drawContactSheet(await Promise.all(frames), maxBytes);
  }

  /** One lost or damaged image does not cost the caller the whole sheet. */
  thumbnailOf(image: ImageFacts, maxSize: number): Promise<Picture | undefined> {
    return this.previews.forScreen(image, maxSize).catch((error: unknown) => {
      if (error instanceof PentimentoError && error.code !== 'UNAVAILABLE') return undefined;
      throw error;
    });
  }
}
