import { useMemo, useState } from 'preact/hooks';
import { mirrored } from '../activity/news.js';
import type { Destination } from '../picker/session-picker.js';
import { annotate, erase, move } from '../session/actions.js';
import type { Report } from '../shell/notices.js';
import type { HistoryEntry } from '../timeline/history.js';
import {
  applyUpdates,
  pendingUpdates,
  type EntryPatch,
  type OptimisticUpdate,
} from './optimistic-updates.js';

export type Culling = ReturnType<typeof useCulling>;

/** Changes to many iterations. They show at once, and are taken back if the service refuses them. */
export function useCulling(sessionId: string, read?: HistoryEntry[]) {
  const [updates, setUpdates] = useState<OptimisticUpdate[]>([]);
  const entries = useMemo(() => read && applyUpdates(read, updates), [read, updates]);

  async function apply(
    indices: number[],
    change: EntryPatch,
    sent: Promise<Report>,
  ): Promise<Report> {
    const update: OptimisticUpdate = { indices: new Set(indices), change };
    setUpdates((now) => [...pendingUpdates(read ?? [], now), update]);
    try {
      const report = await sent;
      const stored = { ...update, storedAt: performance.now() };
      mirrored.add(report.actionId);
      setUpdates((now) => now.map((each) => (each === update ? stored : each)));
      return report;
    } catch (cause) {
      setUpdates((now) => now.filter((each) => each !== update));
      throw cause;
    }
  }

  return {
    /** The history's entries as they are after this page's changes. */
    entries,
    annotate: (indices: number[], change: Exclude<EntryPatch, 'gone'>) =>
      apply(indices, change, annotate(sessionId, indices, change)),
    erase: (indices: number[]) => apply(indices, 'gone', erase(sessionId, { indices })),
    move: (indices: number[], to: Destination) =>
      apply(indices, 'gone', move(sessionId, indices, to)),
  };
}

export const indicesOf = (entries: HistoryEntry[]): number[] => entries.map(({ index }) => index);
