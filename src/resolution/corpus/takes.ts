import type { NamedInput } from '../../generators/provenance.js';
import type { Entry } from './corpus.js';

type Input = NamedInput & { index?: number | null };

/** What many tools call every upload, so that it tells no two pictures apart. */
const GENERIC_NAME = /^(?:image|input|upload|blob|clipboard|untitled)(?:\.\w+)?$/i;

/**
 * Names the picture that an edit was applied to, if that is known. Edits of the same picture are
 * takes: the later one shows nothing of what the earlier did, even if that is its parent.
 */
export function editedPicture(inputs: readonly Input[] | null | undefined): string | undefined {
  const { imageHash, index, fileName } = inputs?.find(({ role }) => role === 'source') ?? {};
  const name = GENERIC_NAME.test(fileName ?? '') ? undefined : fileName;
  return imageHash ?? (typeof index === 'number' ? `#${index} ${name ?? ''}` : (name ?? undefined));
}

/** The picture that an iteration changed. For a take, that is not its parent, and may be none. */
export const pictureBefore = (entry: Entry, parent?: Entry): Entry | undefined =>
  entry.edited ? entry.source : parent;
