import { exifText, xmpText } from './containers/exif.js';
import { gifComment } from './containers/gif.js';
import { jpegComment } from './containers/jpeg.js';
import { pngText } from './containers/png.js';
import { stealthText } from './containers/stealth-png.js';
import { Metadata, SIDECAR } from './metadata.js';
import { sidecarText } from './sidecar-text.js';
import { baseName } from './storable.js';

/** A `.txt`, `.json` or `.xmp` file beside an image. */
export interface Sidecar {
  name: string;
  bytes: Buffer;
}

/**
 * An image's text, each time with more of it. XMP and hidden text cost more than all the rest, so
 * a caller stops as soon as it has what it needs.
 */
export function* embeddedMetadata(
  image: Buffer,
  path: string | undefined,
  warnings: Set<string>,
): Generator<Metadata> {
  const fileName = path && baseName(path);
  const chunks = pngText(image, warnings);
  let entries = [...chunks, ...exifText(image), ...jpegComment(image), ...gifComment(image)];
  yield new Metadata(entries, chunks, fileName);
  for (const costlyText of [xmpText, stealthText]) {
    const found = costlyText(image);
    if (found.length === 0) continue;
    entries = [...found, ...entries];
    yield new Metadata(entries, [], fileName);
  }
}

/** A sidecar's text. `path` is its image's. */
export function sidecarMetadata(
  { bytes }: Sidecar,
  path: string | undefined,
  warnings: Set<string>,
): Metadata | undefined {
  const text = sidecarText(bytes, warnings);
  return text === undefined
    ? undefined
    : new Metadata([[SIDECAR, text]], [], path && baseName(path));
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
