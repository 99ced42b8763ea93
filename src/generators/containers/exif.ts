import ExifReader from 'exifreader';
import { pngChunks, isPng } from '../../images/formats/png-chunks.js';
import type { TextEntry } from '../metadata.js';
import { decodeUserComment, TEXT_BYTES } from './embedded-text.js';

const EXIF_TAGS = [
  'UserComment',
  'ImageDescription',
  'Make',
  'Model',
  'DocumentName',
  'Copyright',
  'Software',
  'DateTimeOriginal',
  'OffsetTimeOriginal',
];

type Tag = [name: string, { value?: unknown; description?: unknown }];

export function exifText(file: Buffer): TextEntry[] {
  // Few PNGs have EXIF, and exifreader would first copy one that lies in an import's shared buffer.
  if (isPng(file) && !hasExifChunk(file)) return [];
  return tagsOf(file, 'exif', EXIF_TAGS).flatMap(([name, { value }]): TextEntry[] => {
    if (!Array.isArray(value)) return [];
    // exifreader gives bytes as numbers, and text as the strings between its NULs.
    const bytes = typeof value[0] === 'number' ? Buffer.from(value) : Buffer.from(value.join('\0'));
    if (bytes.length > TEXT_BYTES) return [];
    const text = decodeUserComment(bytes);
    // ComfyUI borrows camera tags, and writes the true name before the JSON.
    const borrowed = /^(prompt|workflow): ?(?=\{)/i.exec(text);
    return [borrowed?.[1] ? [borrowed[1], text.slice(borrowed[0].length)] : [name, text]];
  });
}

export function xmpText(file: Buffer): TextEntry[] {
  return tagsOf(file, 'xmp', true).flatMap(([name, { description }]): TextEntry[] =>
    typeof description === 'string' && description.length <= TEXT_BYTES
      ? [[name, description]]
      : [],
  );
}

/** ImageMagick keeps EXIF in a text chunk. */
function hasExifChunk(png: Buffer): boolean {
  return [...pngChunks(png)].some(
    ({ type, data }) => type === 'eXIf' || /^raw profile/i.test(data.toString('latin1', 0, 11)),
  );
}

function tagsOf(file: Buffer, group: 'exif' | 'xmp', wanted: string[] | true): Tag[] {
  try {
    const groups = ExifReader.load(file, { expanded: true, includeTags: { [group]: wanted } });
    return Object.entries(groups[group] ?? {}) as Tag[];
  } catch {
    // It throws for a file without such tags, as for one that is no image.
    return [];
  }
}
