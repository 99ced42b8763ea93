import sharp from 'sharp';
import { fitJpeg } from '../fit-jpeg.js';
import type { Picture } from '../image.js';
import { BACKGROUND, fitPicture } from './captioned-sheet.js';
import { textPlate } from './stroke-text.js';

export const FRAME_SIZE = 256;

const SHEET_SIZE = 1280;
const GAP = 6;
const PITCH = FRAME_SIZE + GAP;
const CELL = { width: FRAME_SIZE, height: FRAME_SIZE };

interface Frame {
  number: number;
  /** At most `FRAME_SIZE` a side. A frame without one is crossed out. */
  picture?: Picture;
}

/** The frames in a grid, each with its number, as one JPEG. */
export async function drawContactSheet(frames: Frame[], maxBytes: number): Promise<Picture> {
  const columns = Math.ceil(Math.sqrt(frames.length));
  const [width, height] = [columns * PITCH + GAP, Math.ceil(frames.length / columns) * PITCH + GAP];
  const placed = frames.map((frame, place) => ({
    ...frame,
    left: GAP + (place % columns) * PITCH,
    top: GAP + Math.floor(place / columns) * PITCH,
  }));

  const layers = await Promise.all(
    placed.map(async ({ picture, left, top }) => ({
      input: await fitPicture(picture, CELL),
      left,
      top,
    })),
  );
  const marks = placed.map(({ number, picture, left, top }) => {
    const cross = `<path transform="translate(${left} ${top}) scale(${FRAME_SIZE})" d="M0 0H1V1H0ZL1 1M1 0L0 1" fill="none" stroke="#666" stroke-width=".008"/>`;
    return (picture ? '' : cross) + textPlate(String(number), left + GAP, top + GAP, 48);
  });
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${marks.join('')}</svg>`;

  const sheet = await sharp({ create: { width, height, channels: 3, background: BACKGROUND } })
    .composite([...layers, { input: Buffer.from(overlay), left: 0, top: 0 }])
    .png({ compressionLevel: 0 })
    .toBuffer();
  return fitJpeg(sharp(sheet), SHEET_SIZE, maxBytes);
}
