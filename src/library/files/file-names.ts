import { groupBy } from '../../platform/collections/group-by.js';
import type { FileFailure } from './source-file.js';

const IMAGE_EXTENSIONS = ['png', 'apng', 'jpg', 'jpeg', 'jfif', 'webp', 'avif', 'gif'];
const IMAGE_ENDING = new RegExp(`\\.(${IMAGE_EXTENSIONS.join('|')})$`, 'i');
/** mflux and SwarmUI put a word of their own before `.json`. */
const SIDECAR_ENDING = /\.(txt|xmp|((metadata|swarm)\.)?json)$/i;
const VIDEO_ENDING = /\.(mp4|m4v|mov|webm|mkv|avi)$/i;
const ENDINGS = /(\.[a-z]+)+$/i;
/** Dot files, and the folders that macOS, Synology and Windows keep for themselves. */
const HIDDEN = /^(\.|(__MACOSX|@eaDir|\$RECYCLE\.BIN|System Volume Information)$)/;

export const isImageName = (name: string): boolean => IMAGE_ENDING.test(name);
export const isSidecarName = (name: string): boolean => SIDECAR_ENDING.test(name);
export const isVideoName = (name: string): boolean => VIDEO_ENDING.test(name);
export const isHiddenName = (name: string): boolean => HIDDEN.test(name);

const NATURAL = new Intl.Collator('en', { numeric: true });

/** `2.png` comes before `10.png`. */
export function compareNames(a: string, b: string): number {
  return NATURAL.compare(a, b) || Number(a > b) - Number(a < b);
}

export function storableName(name: string): string {
  return name.replaceAll('\0', '').normalize().slice(0, 255).toWellFormed();
}

/** A file's name as it comes out of a form, which escapes these three characters and no others. */
export function uploadedName(name: string): string {
  return name.replace(/%(22|0D|0A)/g, decodeURIComponent).slice(-1024);
}

export function straySidecar(name: string): FileFailure {
  return { name, reason: 'It is not an image, and no image of the same name came with it.' };
}

/**
 * Gives the function that finds an image's sidecars among `files`: `a.txt` or `a.png.txt` for
 * `a.png`. Letter case counts only where it tells two images apart.
 */
export function createSidecarLookup<File extends { name: string }>(
  files: readonly File[],
): (imageName: string) => File[] {
  const subjectOf = ({ name }: File): string => name.normalize().replace(SIDECAR_ENDING, '');
  const bySubject = groupBy(
    files.filter(({ name }) => isSidecarName(name)),
    (sidecar) => subjectOf(sidecar).toLowerCase(),
  );
  if (bySubject.size === 0) return () => [];

  const claimed = new Set(files.flatMap(({ name }) => (isImageName(name) ? subjects(name) : [])));
  return (imageName) =>
    subjects(imageName).flatMap((subject) =>
      (bySubject.get(subject.toLowerCase()) ?? []).filter(
        (sidecar) => subjectOf(sidecar) === subject || !claimed.has(subjectOf(sidecar)),
      ),
    );
}

/** The names that the image of a sidecar may have. */
export function imageNamesOf(sidecarName: string): string[] {
  const subject = sidecarName.normalize().replace(SIDECAR_ENDING, '');
  const extensions = IMAGE_EXTENSIONS.flatMap((extension) => [extension, extension.toUpperCase()]);
  return [subject, ...extensions.map((extension) => `${subject}.${extension}`)];
}

/** What an image's name has in common with those of its sidecars. */
export function stemOf(name: string): string {
  const stem = name.replace(ENDINGS, '');
  return stem.normalize().toLowerCase();
}

function subjects(imageName: string): string[] {
  const name = imageName.normalize();
  return [...new Set([name, name.replace(IMAGE_ENDING, '')])];
}
