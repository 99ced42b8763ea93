import ExifReader, { type ExpandedTags, type IncludeTagsOptions } from 'exifreader';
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

export function exifText(file: Buffer): TextEntry[] {
  // Few PNGs have EXIF, and exifreader would first copy one that lies in an import's shared buffer.
  if (isPng(file) && !hasExifChunk(file)) return [];
  const tags = Object.entries(load(file, { exif: EXIF_TAGS }).exif ?? {}) as [
    string,
    { value?: unknown },
  ][];
  return tags.flatMap(([name, { value }]): TextEntry[] => {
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
  const tags = Object.entries(load(file, { xmp: true }).xmp ?? {}) as [
    string,
    { description?: unknown },
  ][];
  return tags.flatMap(([name, { description }]): TextEntry[] =>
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

function load(file: Buffer, includeTags: IncludeTagsOptions): ExpandedTags {
  try {
    return ExifReader.load(file, { expanded: true, includeTags });
  } catch {
    // It throws for a file without such tags, as for one that is no image.
    return {};
  }
}
