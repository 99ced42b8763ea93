import { exifText, xmpText } from './containers/exif.js';
import { gifComment } from './containers/gif.js';
import { jpegComment } from './containers/jpeg.js';
import { pngText } from './containers/png.js';
import { stealthText } from './containers/stealth-png.js';
import { withinFieldLimits } from './field-limits.js';
import { Metadata, SIDECAR } from './metadata.js';
import { sidecarText } from './sidecar-text.js';

/** JSON, or AUTOMATIC1111's text. */
const RECORD = /^\s*\{|\bSteps: \d/;
const MAX_OWN_RECORDS = 8;

/** A `.txt`, `.json` or `.xmp` file beside an image. */
export interface Sidecar {
  name: string;
  bytes: Buffer;
}

export const isXmpSidecar = ({ name }: { name: string }): boolean => /\.xmp$/i.test(name);

/**
 * Yields an image's metadata in stages, cheapest first. XMP and hidden text are slow to read, so a
 * caller stops once it has what it needs.
 */
export function* embeddedMetadata(
  image: Buffer,
  path: string | undefined,
  warnings: Set<string>,
): Generator<Metadata> {
  const chunks = withinFieldLimits(pngText(image, warnings), warnings);
  const comments = [...exifText(image), ...jpegComment(image), ...gifComment(image)];
  let entries = [...chunks, ...withinFieldLimits(comments, warnings)];
  let metadata = new Metadata(entries, chunks, path);
  yield metadata;
  for (const costlyText of [xmpText, stealthText]) {
    const found = withinFieldLimits(costlyText(image), warnings);
    if (found.length === 0) continue;
    entries = [...found, ...entries];
    metadata = new Metadata(entries, [], path);
    yield metadata;
  }
  // Text under an unknown name is offered to the readers as a comment, so they recognise it by
  // content.
  const records = metadata.ownTexts().filter((text) => RECORD.test(text));
  for (const record of records.slice(0, MAX_OWN_RECORDS)) {
    yield new Metadata([['parameters', record], ...entries], [], path);
  }
}

/** A sidecar's text as metadata. `path` is the path of the image that it belongs to. */
export function sidecarMetadata(
  { bytes }: Sidecar,
  path: string | undefined,
  warnings: Set<string>,
): Metadata | undefined {
  const text = sidecarText(bytes, warnings);
  const entries = text === undefined ? [] : withinFieldLimits([[SIDECAR, text]], warnings);
  return entries.length === 0 ? undefined : new Metadata(entries, [], path);
}

/** The first thing that `find` finds in an image, else in its sidecars. */
export function findInMetadata<Found>(
  image: Buffer,
  sidecars: readonly Sidecar[],
  path: string | undefined,
  find: (metadata: Metadata) => Found | undefined,
): Found | undefined {
  const warnings = new Set<string>();
  for (const metadata of embeddedMetadata(image, path, warnings)) {
    const found = find(metadata);
    if (found !== undefined) return found;
  }
  for (const sidecar of sidecars) {
    const metadata = sidecarMetadata(sidecar, path, warnings);
    const found = metadata && find(metadata);
    if (found !== undefined) return found;
  }
  return undefined;
}
