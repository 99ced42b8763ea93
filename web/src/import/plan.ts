import {
  compareNames,
  isHiddenName,
  isImageName,
  isSidecarName,
  sidecarFinder,
} from '../../../src/recording/files/file-names.js';
import { thumbnailTest } from '../../../src/recording/files/thumbnails.js';
import type { NamedFile } from './dropped-files.js';

export interface Upload {
  images: NamedFile[];
  sidecars: Set<NamedFile>;
}

/** Small enough that progress moves, and that a failed request costs little. */
const MOST_IMAGES = 24;
const MOST_BYTES = 24 * 1024 * 1024;

/** A folder holds all sorts. A file that was chosen by hand is sent, and the service judges it. */
function isWanted({ name }: NamedFile): boolean {
  if (!name.includes('/')) return !isSidecarName(name);
  return isImageName(name) && !name.split('/').slice(1).some(isHiddenName);
}

/** Cuts files into requests, oldest first, with each sidecar beside its image. */
export function planUploads(files: NamedFile[]): Upload[] {
  const sidecarsOf = sidecarFinder(files);
  const isThumbnail = thumbnailTest(files.map(({ name }) => name).filter(isImageName));
  const images = files
    .filter((file) => isWanted(file) && !(file.name.includes('/') && isThumbnail(file.name)))
    .sort((a, b) => a.file.lastModified - b.file.lastModified || compareNames(a.name, b.name));

  const uploads: Upload[] = [];
  let bytes = 0;
  for (const image of images) {
    let upload = uploads.at(-1);
    bytes += image.file.size;
    if (!upload || upload.images.length === MOST_IMAGES || bytes > MOST_BYTES) {
      uploads.push((upload = { images: [], sidecars: new Set() }));
      bytes = image.file.size;
    }
    upload.images.push(image);
    for (const sidecar of sidecarsOf(image.name)) upload.sidecars.add(sidecar);
  }
  return uploads;
}

/** The dropped folder's name as far as an id can hold it, else today's date. */
export function suggestSessionId([first]: NamedFile[]): string {
  const folder = first?.name.includes('/') ? first.name.split('/')[0] : undefined;
  const id = folder
    ?.normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[._-]+|-+$/g, '')
    .slice(0, 128);
  return id || `import-${new Date().toISOString().slice(0, 10)}`;
}
