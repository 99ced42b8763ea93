import sharp, { type OverlayOptions } from 'sharp';
import { escapeMarkup } from '../../platform/text/escape-markup.js';
import type { Dimensions, Picture } from '../image.js';

export interface Caption {
  heading: string;
  /** A name is empty where the text speaks for itself. */
  lines: { name: string; text: string }[];
}

export interface CaptionedFrame extends Caption {
  picture?: Picture;
}

/** Rows, in which a place can be empty. */
export type Grid<Item> = (Item | undefined)[][];

const GAP = 16;
const FONT_PIXELS = 20;
export const BACKGROUND = '#1c1c1e';
const [EMPTY, INK, QUIET] = ['#2c2c2e', '#f2f2f7', '#a1a1a6'];

/** The frames in rows, each picture fitted into `cell` with its caption below, as one PNG. */
export async function drawCaptionedSheet(
  rows: Grid<CaptionedFrame>,
  cell: Dimensions,
): Promise<Picture> {
  const columns = rows[0]?.length ?? 0;
  const layers: OverlayOptions[] = [];
  let top = GAP;
  for (const row of rows) {
    let captionHeight = 0;
    for (const [column, frame] of row.entries()) {
      if (!frame) continue;
      const left = GAP + column * (cell.width + GAP);
      const [picture, caption] = await Promise.all([
        fitPicture(frame.picture, cell),
        drawCaption(frame, cell.width),
      ]);
      layers.push(
        { input: picture, left, top },
        { input: caption.data, left, top: top + cell.height + GAP },
      );
      captionHeight = Math.max(captionHeight, caption.info.height);
    }
    top += cell.height + captionHeight + 3 * GAP;
  }
  const size = { width: GAP + columns * (cell.width + GAP), height: top - GAP };
  const bytes = await sharp({ create: { ...size, channels: 3, background: BACKGROUND } })
    .composite(layers)
    .removeAlpha()
    .png({ compressionLevel: 3 })
    .toBuffer();
  return { bytes, mimeType: 'image/png' };
}

/** The picture in the middle of a cell of this size, or else a blank cell. */
export function fitPicture(
  picture: Picture | undefined,
  { width, height }: Dimensions,
): Promise<Buffer> {
  const fitted = picture
    ? sharp(picture.bytes).resize(width, height, { fit: 'contain', background: BACKGROUND })
    : sharp({ create: { width, height, channels: 3, background: EMPTY } });
  return fitted.png({ compressionLevel: 0 }).toBuffer();
}

function drawCaption(
  { heading, lines }: CaptionedFrame,
  width: number,
): Promise<{ data: Buffer; info: Dimensions }> {
  // The marks keep a line left to right, and Arabic or Hebrew within it from moving its neighbours.
  const span = (text: string, colour: string): string =>
    `\u200e<span foreground="${colour}">\u2068${escapeMarkup(text)}\u2069</span>`;
  const rows = lines.map(({ name, text }) => (name && `${span(name, QUIET)} `) + span(text, INK));
  const text = [`<b>${span(heading, INK)}</b>`, ...rows].join('\n');
  const font = `sans-serif ${FONT_PIXELS}`;
  return sharp({
    text: { text, font, width, dpi: 72, spacing: 4, wrap: 'word-char', rgba: true },
  })
    .png({ compressionLevel: 0 })
    .toBuffer({ resolveWithObject: true });
}
