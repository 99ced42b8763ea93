import { Injectable } from '@nestjs/common';
import { drawContactSheet, FRAME_SIZE } from '../../images/contact-sheet.js';
import type { Picture } from '../../images/image.js';
import { PreviewsService, skipUnreadable } from '../../images/previews.service.js';
import type { Iteration } from '../../sessions/iteration.js';

/** Beyond six by six, a model can no longer tell the frames apart. */
export const MAX_FRAMES = 36;

@Injectable()
export class ContactSheetService {
  constructor(private readonly previews: PreviewsService) {}

  async draw(iterations: Iteration[], maxBytes: number): Promise<Picture> {
    const frames = iterations.map(async ({ index, image }) => ({
      number: index,
      picture: image
        ? await this.previews.forScreen(image, FRAME_SIZE).catch(skipUnreadable)
        : undefined,
    }));
    return drawContactSheet(await Promise.all(frames), maxBytes);
  }
}
