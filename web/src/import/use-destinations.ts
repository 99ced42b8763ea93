import { useCallback, useState } from 'preact/hooks';
import type { Split } from '../../../src/library/importing/plan/splits.js';
import type { Session, Sorting } from '../api/types.js';
import { useLoad } from '../api/use-load.js';
import { freeName } from '../picker/session-names.js';
import { destinationOf, type SessionText } from '../picker/session-picker.js';
import type { ImportSelection } from './selection.js';
import { findSorting, splitItems } from './preview.js';
import type { Job } from './use-import.js';

/** Where an import goes: into one session, or with `split` into several. */
export interface Choice {
  session: SessionText;
  split?: Split;
}

interface Destinations {
  choice: Choice;
  choose: (choice: Choice) => void;
  /** Undefined until it is known where each file goes. */
  job?: Job;
  error?: Error;
}

const today = (): string => `Import ${new Date().toLocaleDateString('sv-SE')}`;

/**
 * Files that the library knows go on as they were sorted. Another folder is a new session, even if
 * one has its name. Loose files join the session that is open.
 */
function suggest(sessions: Session[], before: Sorting, folder?: string, openId?: string): Choice {
  const open = sessions.find(({ id }) => id === openId);
  if (open && (!folder || open.currentIndex === null)) return { session: open };
  const earlier = before.split ? undefined : sessions.find(({ id }) => id === before.session);
  return {
    session: earlier ?? { name: freeName(sessions, folder ?? today()) },
    split: before.split,
  };
}

export function useDestinations(
  { items, skipped, folder }: ImportSelection,
  sessions: Session[] | undefined,
  openId?: string,
): Destinations {
  const [chosen, choose] = useState<Choice>();
  const { data: before = {}, isLoading } = useLoad(
    useCallback((signal: AbortSignal) => findSorting(items, folder, signal), [items, folder]),
  );
  const choice = chosen ?? suggest(sessions ?? [], before, folder, openId);
  const { split } = choice;
  // A command may have given the ids of a split a common start.
  const prefix = split && split === before.split ? before.session : undefined;
  const preview = useCallback(
    async (signal: AbortSignal) =>
      split && splitItems(items, { split, session: prefix, folder: folder ?? today() }, signal),
    [items, folder, split, prefix],
  );
  const { data, error } = useLoad(items.length > 0 ? preview : undefined);
  if (!sessions || items.length === 0 || isLoading) return { choice, choose, error };

  const to = destinationOf(sessions, choice.session);
  const parts = split ? data : to && [{ to, items }];
  const sorting = folder ? { folder, split, session: split ? prefix : to?.id } : undefined;
  return { choice, choose, error, job: parts && { parts, skipped, sorting } };
}
