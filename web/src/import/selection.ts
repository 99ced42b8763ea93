import {
  isHiddenName,
  isImageName,
  isSidecarName,
  isVideoName,
  createSidecarLookup,
} from '../../../src/library/files/file-names.js';
import type { FileFailure } from '../../../src/library/files/source-file.js';
import { createThumbnailMatcher } from '../../../src/library/files/thumbnails.js';
import { inBatches, type BatchLimits } from '../../../src/library/importing/plan/batches.js';
import { byGeneration } from '../../../src/library/importing/plan/order.js';
import type { ChosenFile, NamedFile } from './dropped-files.js';

/** What gets a result: a picture with its sidecars, or a sidecar that came without one. */
export type Item = NamedFile & { sidecars: NamedFile[] };

/** Every chosen file belongs to an item, or is skipped. */
export interface ImportSelection {
  /** The name of the folder that was chosen, if one was. */
  folder?: string;
  items: Item[];
  skipped: FileFailure[];
}

const folderOf = ({ name }: ChosenFile): string => name.slice(0, name.indexOf('/') + 1);

/** Finds the pictures and their sidecars, in the order that an import gives files without metadata. */
export function selectFiles(chosen: ChosenFile[]): ImportSelection {
  const isThumbnail = createThumbnailMatcher(chosen.map(({ name }) => name).filter(isImageName));
  /** A file of another kind is still sent if it was chosen by hand, for the service to judge. */
  function reasonToSkip(name: string): string | undefined {
    if (name.split('/').slice(1).some(isHiddenName)) return 'hidden and system files';
    if (isThumbnail(name)) return "generators' thumbnails";
    if (isVideoName(name)) return 'videos';
    if (isImageName(name) || isSidecarName(name) || !name.includes('/')) return undefined;
    return 'not PNG, JPEG, WebP, AVIF or GIF';
  }

  // As with the import command, a file's path starts below the folder that was imported.
  const [root = '', ...otherRoots] = new Set(chosen.map(folderOf));
  const below = (name: string): string => name.slice(otherRoots.length > 0 ? 0 : root.length);
  const skipped: FileFailure[] = [];
  const files: NamedFile[] = [];
  const byHand = new Set<File>();
  for (const { name, file } of chosen) {
    const reason = reasonToSkip(name);
    if (file && !reason) files.push({ name: below(name), file });
    else skipped.push({ name: below(name), reason: reason ?? 'the browser cannot open them' });
    if (file && !name.includes('/')) byHand.add(file);
  }

  const sidecarsOf = createSidecarLookup(files);
  const images = files
    .filter(({ name }) => !isSidecarName(name))
    .map((image) => ({ image, timestamp: new Date(image.file.lastModified) }))
    .sort(byGeneration)
    .map(({ image }) => ({ ...image, sidecars: sidecarsOf(image.name) }));
  const paired = new Set(images.flatMap(({ sidecars }) => sidecars));
  const late: Item[] = [];
  for (const lone of files.filter((each) => isSidecarName(each.name) && !paired.has(each))) {
    // It may belong to a picture that the session has already.
    if (byHand.has(lone.file)) late.push({ ...lone, sidecars: [] });
    else skipped.push({ name: lone.name, reason: 'no picture of the same name' });
  }
  const folder = [root, ...otherRoots].find(Boolean)?.slice(0, -1);
  return { folder, items: [...images, ...late], skipped };
}

export function cutIntoRequests(items: Item[], limits: BatchLimits): Item[][] {
  const sizeOf = ({ file }: NamedFile) => ({ byteLength: file.size });
  const sized = items.map((item) => ({
    item,
    image: sizeOf(item),
    sidecars: item.sidecars.map(sizeOf),
  }));
  return inBatches(sized, limits).map((batch) => batch.map(({ item }) => item));
}
