import { useMemo, useRef, useState } from 'preact/hooks';
import { sessionPath } from '../api/paths.js';
import { callApi } from '../api/request.js';
import type { Session } from '../api/types.js';
import { annotate, describeIndices, erase, move } from '../session/actions.js';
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
  rate: (rated: HistoryEntry[], rating: number) => Promise<string>;
  /** Takes back the last rating. Undefined while there is none. */
  undo?: () => Promise<string>;
  note: (indices: number[], note: string) => Promise<string>;
  erase: (indices: number[]) => Promise<string>;
  move: (indices: number[], to: string) => Promise<string>;
}

/**
 * Changes to many iterations. They show at once, and are sent one after another, so that keys
 * pressed faster than the service answers keep their order.
 */
export function useCulling(sessionId: string, read?: HistoryEntry[]): Culling {
  const [updates, setUpdates] = useState<OptimisticUpdate[]>([]);
  const [undoStack, setUndoStack] = useState<HistoryEntry[][]>([]);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const entries = useMemo(() => read && applyUpdates(read, updates), [read, updates]);

  function enqueue(send: () => Promise<string>): Promise<string> {
    const sent = queue.current.then(send);
    queue.current = sent.catch(() => undefined);
    return sent;
  }
  async function apply(
    indices: number[],
    change: EntryPatch,
    sent: Promise<string>,
  ): Promise<string> {
    const update: OptimisticUpdate = { indices: new Set(indices), change };
    setUpdates((now) => [...pendingUpdates(read ?? [], now), update]);
    const sentence = await sent.catch((cause: unknown) => {
      setUpdates((now) => now.filter((each) => each !== update));
      throw cause;
    });
    callApi<Session>(sessionPath(sessionId)).then(
      ({ updatedAt }) =>
        setUpdates((now) =>
          now.map((each) => (each === update ? { ...update, storedAt: updatedAt } : each)),
        ),
      () => undefined,
    );
    return sentence;
  }
  const change = (indices: number[], to: Exclude<EntryPatch, 'gone'>): Promise<string> =>
    apply(
      indices,
      to,
      enqueue(() => annotate(sessionId, indices, to)),
    );
  async function remove(indices: number[], send: () => Promise<string>): Promise<string> {
    const sentence = await enqueue(send);
    setUndoStack([]);
    return apply(indices, 'gone', Promise.resolve(sentence));
  }
  async function undo(before: HistoryEntry[]): Promise<string> {
    setUndoStack((now) => now.filter((each) => each !== before));
    const ratings = new Set(before.map(({ rating }) => rating));
    await Promise.all(
      Array.from(ratings, (rating) =>
        change(indicesOf(before.filter((entry) => entry.rating === rating)), { rating }),
      ),
    );
    return `Took back the rating of ${describeIndices(indicesOf(before))}.`;
  }

  const last = undoStack.at(-1);
  return {
    entries,
    rate(rated, rating) {
      setUndoStack((now) => [...now, rated]);
      return change(indicesOf(rated), { rating });
    },
    undo: last && (() => undo(last)),
    note: (indices, note) => change(indices, { note: note.trim() ? note : null }),
    erase: (indices) => remove(indices, () => erase(sessionId, indices)),
    move: (indices, to) => remove(indices, () => move(sessionId, indices, to)),
  };
}

export const indicesOf = (entries: HistoryEntry[]): number[] => entries.map(({ index }) => index);
