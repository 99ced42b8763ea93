import type { HistoryEntry } from '../timeline/history.js';

export type EntryPatch = Partial<Pick<HistoryEntry, 'rating' | 'note'>> | 'gone';

/** A change made on this page, which the entries that were read before it do not show. */
export interface OptimisticUpdate {
  indices: Set<number>;
  change: EntryPatch;
  /** When the service confirmed it, by `performance.now()`. Undefined while it is on its way. */
  storedAt?: number;
}

const isMissingFrom = (
  { index, readAt }: HistoryEntry,
  { indices, storedAt }: OptimisticUpdate,
): boolean => indices.has(index) && (storedAt === undefined || readAt < storedAt);

/** Lays edits, oldest first, over the entries that lack them. */
export function applyUpdates(entries: HistoryEntry[], updates: OptimisticUpdate[]): HistoryEntry[] {
  if (updates.length === 0) return entries;
  return entries.flatMap((entry) => {
    let updated = entry;
    for (const update of updates) {
      if (!isMissingFrom(entry, update)) continue;
      if (update.change === 'gone') return [];
      updated = { ...updated, ...update.change };
    }
    return updated;
  });
}

/** The edits that some entry still lacks. */
export const pendingUpdates = (
  entries: HistoryEntry[],
  updates: OptimisticUpdate[],
): OptimisticUpdate[] =>
  updates.filter((update) => entries.some((entry) => isMissingFrom(entry, update)));
