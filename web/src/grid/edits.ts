import type { Entry } from '../timeline/history.js';

export type Change = Partial<Pick<Entry, 'rating' | 'note'>> | 'gone';

/** A change made on this page, which the entries that were read before it do not show. */
export interface Edit {
  indices: Set<number>;
  change: Change;
  /** The session's `updatedAt` once the change was stored. Undefined while it is on its way. */
  storedBy?: string;
}

const isMissingFrom = ({ index, version }: Entry, { indices, storedBy }: Edit): boolean =>
  indices.has(index) && (storedBy === undefined || version < storedBy);

/** Lays edits, oldest first, over the entries that lack them. */
export function withEdits(entries: Entry[], edits: Edit[]): Entry[] {
  if (edits.length === 0) return entries;
  return entries.flatMap((entry) => {
    let edited = entry;
    for (const edit of edits) {
      if (!isMissingFrom(entry, edit)) continue;
      if (edit.change === 'gone') return [];
      edited = { ...edited, ...edit.change };
    }
    return edited;
  });
}

/** The edits that some entry still lacks. */
export const unseenEdits = (entries: Entry[], edits: Edit[]): Edit[] =>
  edits.filter((edit) => entries.some((entry) => isMissingFrom(entry, edit)));
