import { stemOf } from './file-names.js';

const SWARM_PREVIEW = /\.swarmpreview\.(?:jpg|webp)$/i;
/** The last such folder of a path. */
const THUMBNAIL_FOLDER = /^((?:.*[\\/])?)_?thumb(?:nail)?s[\\/](.+)$/is;
const INVOKEAI_NAME = /(?:^|[\\/])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.webp$/;

/**
 * Gives the test for the small copies that generators keep for their own galleries. A picture in a
 * folder called `thumbnails` may be someone's work, so it counts as a copy only if its original is
 * among `imageNames`, or it is named as InvokeAI names them.
 */
export function createThumbnailMatcher(imageNames: readonly string[]): (name: string) => boolean {
  let stems: Set<string> | undefined;
  return (name) => {
    const [, parent = '', rest] = THUMBNAIL_FOLDER.exec(name) ?? [];
    if (rest === undefined) return SWARM_PREVIEW.test(name);
    stems ??= new Set(imageNames.map(stemOf));
    return INVOKEAI_NAME.test(rest) || SWARM_PREVIEW.test(name) || stems.has(stemOf(parent + rest));
  };
}
