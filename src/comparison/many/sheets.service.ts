import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { drawCaptionedSheet, type CaptionedFrame } from '../../images/drawing/captioned-sheet.js';
import { drawContactSheet, FRAME_SIZE } from '../../images/drawing/contact-sheet.js';
import { FallbackFonts } from '../../images/drawing/fallback-fonts.service.js';
import { fitDrawing } from '../../images/fit-jpeg.js';
import type { Picture } from '../../images/image.js';
import { PreviewsService, skipUnreadable } from '../../images/previews.service.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import type { Caption } from './captions.js';
import { clientCaptions } from './client-captions.js';
import type { Lineup } from './many.service.js';
import { offlinePage } from './offline-page.js';
import { layOutSheet } from './sheet-layout.js';

const SHEET_TEXT_LENGTH = 120;
const PAGE_TEXT_LENGTH = 2_000;
const PAGE_PICTURE_SIZE = 1_536;
const CHAT_SIZE = 1_536;
const MAX_WAITING = 50;

/**
 * Puts several pictures into one file to hand on. They are encoded anew, which leaves behind their
 * metadata, what lies under transparent pixels, and text hidden in the pixels' lowest bits.
 */
@Injectable()
export class SheetsService {
  /** One at a time, so that sheets never take all of Node's thread pool. */
  private readonly semaphore = new Semaphore(1, MAX_WAITING);

  constructor(
    private readonly previews: PreviewsService,
    private readonly fonts: FallbackFonts,
  ) {}

  sheet(lineup: Lineup): TaggedPicture {
    const captions = clientCaptions(lineup.varying, lineup.items, SHEET_TEXT_LENGTH);
    const sizes = lineup.iterations.map(({ image, dimensions }) => image ?? dimensions);
    const layout = layOutSheet(sizes, lineup.items);
    const draw = async (): Promise<Picture> => {
      const size = Math.max(layout.cell.width, layout.cell.height);
      const frames = await this.framesOf(lineup, captions, size);
      await this.fonts.load();
      return drawCaptionedSheet(frames, layout);
    };
    return {
      tag: createHash('sha256')
        .update(JSON.stringify([sizes, captions, layout]))
        .digest('hex'),
      load: () => this.semaphore.run(1, draw),
    };
  }

  async sheetForChat(lineup: Lineup, maxBytes: number): Promise<Picture> {
    return fitDrawing(await this.sheet(lineup).load(), CHAT_SIZE, maxBytes);
  }

  page(lineup: Lineup): Promise<string> {
    const captions = clientCaptions(lineup.varying, lineup.items, PAGE_TEXT_LENGTH);
    return this.semaphore.run(1, async () =>
      offlinePage(await this.framesOf(lineup, captions, PAGE_PICTURE_SIZE)),
    );
  }

  /** A grid of thumbnails, each with its index. */
  async contactSheet(iterations: Iteration[], maxBytes: number): Promise<Picture> {
    const frames = iterations.map(async ({ index, image }) => {
      const thumbnail = image && this.previews.forScreen(image, FRAME_SIZE);
      return { number: index, picture: await thumbnail?.catch(skipUnreadable) };
    });
    return drawContactSheet(await Promise.all(frames), maxBytes);
  }

  private framesOf(
    { iterations }: Lineup,
    captions: Caption[],
    size: number,
  ): Promise<CaptionedFrame[]> {
    return Promise.all(
      captions.map(async (caption, at) => {
        const image = iterations[at]?.image;
        const jpeg = image && this.previews.forChat(image, size, Infinity);
        return { ...caption, picture: await jpeg?.catch(skipUnreadable) };
      }),
    );
  }
}
