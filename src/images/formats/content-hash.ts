import { createHash } from 'node:crypto';
import type { ImageType } from '../image.js';
import { avifPixels } from './avif-items.js';
import { containerOf, GIF_BLOCK, gifBlocks } from './containers.js';
import { pngChunks } from './png-chunks.js';

/** The chunks that hold EXIF, the time of saving and the print resolution. */
const PNG_TAG_CHUNK = /^(eXIf|zxIf|tIME|pHYs)$/i;
/** XMP, EXIF and IPTC, and the keywords of the PNG standard, ExifTool and ImageMagick. */
const PNG_TAG_TEXT =
  /^(XML:|Raw profile |(Title|Author|Artist|Description|Copyright|Creation Time|Software|Disclaimer|Warning|Source|Comment|Collection|Document|Label|Make|Model|URL|(create|modify)-date|date:\w+)\0)/;

const CONTENT: Record<ImageType, (file: Buffer) => Iterable<Buffer | string>> = {
  'image/png': pngContent,
  'image/jpeg': jpegContent,
  'image/webp': webpContent,
  'image/avif': avifContent,
  'image/gif': gifContent,
};

/**
 * A hash of a whole image file less the tags that photo managers write, so rating a picture does
 * not change it. Some generators keep their recipe in those tags, so that is compared separately.
 */
export function contentHashOf(file: Buffer): string {
  const type = containerOf(file)?.mimeType;
  const hash = createHash('sha256');
  for (const part of type ? CONTENT[type](file) : [file]) hash.update(part);
  return hash.digest('hex');
}

function* pngContent(file: Buffer): Iterable<Buffer | string> {
  // Editors move text to before the pixels, so its place must not count.
  const texts: Buffer[] = [];
  for (const { type, data } of pngChunks(file)) {
    const end = data.byteOffset - file.byteOffset + data.length;
    if (/^(tEX|zTX|iTX)t$/.test(type)) {
      if (!PNG_TAG_TEXT.test(data.toString('latin1', 0, 80))) texts.push(data);
    } else if (type === 'IDAT') {
      // The pixels' checksum was verified on arrival, so it can stand for them.
      yield* [String(data.length), file.subarray(end, end + 4)];
    } else if (!PNG_TAG_CHUNK.test(type)) {
      yield* [type, type === 'IEND' ? file.subarray(end) : data];
    }
  }
  yield* texts.sort((a, b) => a.compare(b));
}

function* jpegContent(file: Buffer): Iterable<Buffer> {
  const [startOfScan, firstApplication] = [0xda, 0xe0];
  let at = 2;
  while (at + 4 <= file.length && file[at] === 0xff && file[at + 1] !== startOfScan) {
    const marker = file.readUInt8(at + 1);
    const end = at + (marker === 0xff ? 1 : 2 + file.readUInt16BE(at + 2));
    // Tags lie in application segments and comments, whose markers are the highest.
    if (marker < firstApplication) yield file.subarray(at, end);
    at = end;
  }
  yield file.subarray(at);
}

function* webpContent(file: Buffer): Iterable<Buffer> {
  for (let at = 12; at + 8 <= file.length;) {
    const size = file.readUInt32LE(at + 4);
    // `VP8X` lists which other chunks there are, and is added along with the first tag.
    const isTags = /^(VP8X|EXIF|XMP )$/.test(file.toString('latin1', at, at + 4));
    if (!isTags) yield file.subarray(at, at + 8 + size);
    at += 8 + size + (size % 2);
  }
}

function avifContent(file: Buffer): Buffer[] {
  try {
    return avifPixels(file) ?? [file];
  } catch {
    return [file];
  }
}

function* gifContent(file: Buffer): Iterable<Buffer> {
  // Tags lie in comments and application extensions, whose labels are the highest.
  const firstTagLabel = 0xfe;
  for (const block of gifBlocks(file)) {
    if (block[0] !== GIF_BLOCK.extension || block.readUInt8(1) < firstTagLabel) yield block;
  }
}
