import { useMemo, useRef, useState } from 'preact/hooks';
import { sessionPath } from '../api/paths.js';
import { call } from '../api/request.js';
import type { Session } from '../api/types.js';
import { annotate, erase, move, named } from '../session/actions.js';
import type { Entry } from '../timeline/history.js';
import { type Change, type Edit, unseenEdits, withEdits } from './edits.js';

export interface Culling {
  /** The history's entries as they are after this page's changes. */
  entries?: Entry[];
  rate: (rated: Entry[], rating: number) => Promise<string>;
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
export function useCulling(sessionId: string, read?: Entry[]): Culling {
  const [edits, setEdits] = useState<Edit[]>([]);
  const [ratedBefore, setRatedBefore] = useState<Entry[][]>([]);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const entries = useMemo(() => read && withEdits(read, edits), [read, edits]);

  function inTurn(send: () => Promise<string>): Promise<string> {
    const sent = queue.current.then(send);
    queue.current = sent.catch(() => undefined);
    return sent;
  }
  async function apply(indices: number[], change: Change, sent: Promise<string>): Promise<string> {
    const edit: Edit = { indices: new Set(indices), change };
    setEdits((now) => [...unseenEdits(read ?? [], now), edit]);
    const sentence = await sent.catch((cause: unknown) => {
      setEdits((now) => now.filter((each) => each !== edit));
      throw cause;
    });
    call<Session>(sessionPath(sessionId)).then(
      ({ updatedAt }) =>
        setEdits((now) =>
          now.map((each) => (each === edit ? { ...edit, storedBy: updatedAt } : each)),
        ),
      () => undefined,
    );
    return sentence;
  }
  const change = (indices: number[], to: Exclude<Change, 'gone'>): Promise<string> =>
    apply(
      indices,
      to,
      inTurn(() => annotate(sessionId, indices, to)),
    );
  async function remove(indices: number[], send: () => Promise<string>): Promise<string> {
    const sentence = await inTurn(send);
    setRatedBefore([]);
    return apply(indices, 'gone', Promise.resolve(sentence));
  }
  async function undo(before: Entry[]): Promise<string> {
    setRatedBefore((now) => now.filter((each) => each !== before));
    const ratings = new Set(before.map(({ rating }) => rating));
    await Promise.all(
      Array.from(ratings, (rating) =>
        change(indicesOf(before.filter((entry) => entry.rating === rating)), { rating }),
      ),
    );
    return `Took back the rating of ${named(indicesOf(before))}.`;
  }

  const last = ratedBefore.at(-1);
  return {
    entries,
    rate(rated, rating) {
      setRatedBefore((now) => [...now, rated]);
      return change(indicesOf(rated), { rating });
    },
    undo: last && (() => undo(last)),
    note: (indices, note) => change(indices, { note: note.trim() ? note : null }),
    erase: (indices) => remove(indices, () => erase(sessionId, indices)),
    move: (indices, to) => remove(indices, () => move(sessionId, indices, to)),
  };
}

export const indicesOf = (entries: Entry[]): number[] => entries.map(({ index }) => index);
