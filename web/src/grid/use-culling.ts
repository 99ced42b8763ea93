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

export interface Culling {
  /** The history's entries as they are after this page's changes. */
  entries?: HistoryEntry[];
  annotate: (indices: number[], change: Exclude<EntryPatch, 'gone'>) => Promise<Report>;
  erase: (indices: number[]) => Promise<Report>;
  move: (indices: number[], to: Destination) => Promise<Report>;
}

/** Changes to many iterations. They show at once, and are taken back if the service refuses them. */
export function useCulling(sessionId: string, read?: HistoryEntry[]): Culling {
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
    entries,
    annotate: (indices, change) => apply(indices, change, annotate(sessionId, indices, change)),
    erase: (indices) => apply(indices, 'gone', erase(sessionId, { indices })),
    move: (indices, to) => apply(indices, 'gone', move(sessionId, indices, to)),
  };
}

export const indicesOf = (entries: HistoryEntry[]): number[] => entries.map(({ index }) => index);
