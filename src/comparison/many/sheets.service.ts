import { Injectable } from '@nestjs/common';
import { hash } from 'node:crypto';
import {
  drawCaptionedSheet,
  type CaptionedFrame,
  type Grid,
} from '../../images/drawing/captioned-sheet.js';
import { drawContactSheet, FRAME_SIZE } from '../../images/drawing/contact-sheet.js';
import { FallbackFonts } from '../../images/drawing/fallback-fonts.service.js';
import { fitDrawing } from '../../images/fit-jpeg.js';
import type { Dimensions, Picture } from '../../images/image.js';
import { PreviewsService, skipUnreadable } from '../../images/previews.service.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import type { Lineup } from './many.service.js';
import { offlinePage } from './offline-page.js';
import { cellFor, layOut, type Tile } from './sheet-layout.js';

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

  /** `captions` are as `clientCaptions` takes them. */
  sheet(lineup: Lineup, captions: string[] = []): TaggedPicture {
    const { rows } = layOut(lineup, captions, SHEET_TEXT_LENGTH);
    const cell = cellFor(rows[0]?.length ?? 1, lineup.iterations);
    return {
      tag: hash('sha256', JSON.stringify([rows, cell])),
      load: () => this.semaphore.run(1, () => this.draw(rows, cell)),
    };
  }

  async sheetForChat(lineup: Lineup, maxBytes: number): Promise<Picture> {
    return fitDrawing(await this.sheet(lineup).load(), CHAT_SIZE, maxBytes);
  }

  page(lineup: Lineup, captions: string[]): Promise<string> {
    const { rows, isSweep } = layOut(lineup, captions, PAGE_TEXT_LENGTH);
    return this.semaphore.run(1, async () =>
      offlinePage(await this.withPictures(rows, PAGE_PICTURE_SIZE), isSweep),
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

  private async draw(rows: Grid<Tile>, cell: Dimensions): Promise<Picture> {
    const frames = await this.withPictures(rows, Math.max(cell.width, cell.height));
    await this.fonts.load();
    return drawCaptionedSheet(frames, cell);
  }

  private withPictures(rows: Grid<Tile>, size: number): Promise<Grid<CaptionedFrame>> {
    const frameOf = async (tile: Tile | undefined): Promise<CaptionedFrame | undefined> => {
      const jpeg = tile?.image && this.previews.forChat(tile.image, size, Infinity);
      return tile && { ...tile, picture: await jpeg?.catch(skipUnreadable) };
    };
    return Promise.all(rows.map((row) => Promise.all(row.map(frameOf))));
  }
}
