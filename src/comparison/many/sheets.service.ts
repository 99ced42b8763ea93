import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  drawCaptionedSheet,
  type Caption,
  type CaptionedFrame,
  type Grid,
} from '../../images/drawing/captioned-sheet.js';
import { drawContactSheet, FRAME_SIZE } from '../../images/drawing/contact-sheet.js';
import { FallbackFonts } from '../../images/drawing/fallback-fonts.service.js';
import { fitDrawing } from '../../images/fit-jpeg.js';
import type { Dimensions, ImageFacts, Picture } from '../../images/image.js';
import { PreviewsService, skipUnreadable } from '../../images/previews.service.js';
import { chunks } from '../../platform/collections/chunks.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { captionOf, visiblyVarying } from './captions.js';
import { clientCaptions } from './client-captions.js';
import type { Lineup } from './many.service.js';
import { offlinePage } from './offline-page.js';
import { orderOf, sweepOf } from './sweep.js';

interface Tile extends Caption {
  image?: ImageFacts | null;
}

const SHEET_WIDTH = 1680;
const [MIN_CELL_WIDTH, MAX_CELL_WIDTH] = [336, 768];
/** Height over width. A picture outside this range is letterboxed. */
const [MIN_ASPECT, MAX_ASPECT] = [0.4, 1.8];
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

/** The pictures as the page shows them: a sweep in its rows and columns, and others in a square. */
function layOut(
  lineup: Lineup,
  captions: string[],
  maxLength: number,
): { rows: Grid<Tile>; isSweep: boolean } {
  const { items, iterations } = lineup;
  const shown = { varying: clientCaptions(lineup, captions), items };
  const tiles = items.map((item, at) => ({
    ...captionOf(item, shown, maxLength),
    image: iterations[at]?.image,
  }));
  const [varying, values] = [visiblyVarying(lineup), items.map((item) => item.values)];
  const sweep = sweepOf(varying, values, true);
  const columns = items.length <= 3 ? items.length : Math.ceil(Math.sqrt(items.length));
  const cells = sweep?.cells ?? [...chunks(orderOf(varying, values), columns)];
  return { rows: cells.map((row) => row.map((at) => tiles[at ?? -1])), isSweep: Boolean(sweep) };
}

function cellFor(columns: number, iterations: Iteration[]): Dimensions {
  const share = Math.floor(SHEET_WIDTH / columns);
  const width = Math.max(MIN_CELL_WIDTH, Math.min(MAX_CELL_WIDTH, share));
  const sizes = iterations.map(({ image, dimensions }) => image ?? dimensions);
  const tallest = Math.max(MIN_ASPECT, ...sizes.map((size) => size.height / size.width));
  return { width, height: Math.round(width * Math.min(MAX_ASPECT, tallest)) };
}
