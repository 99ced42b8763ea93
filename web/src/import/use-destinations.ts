import { useCallback, useState } from 'preact/hooks';
import type { Split } from '../../../src/library/importing/plan/splits.js';
import type { Session } from '../api/types.js';
import { useLoad } from '../api/use-load.js';
import { freeName } from '../picker/session-names.js';
import { destinationOf, type SessionText } from '../picker/session-picker.js';
import type { ImportPlan } from './plan.js';
import { findHolders, splitItems } from './preview.js';
import type { Upload } from './send-upload.js';

/** Where an import goes: into one session, or with `split` into several. */
export interface Choice {
  session: SessionText;
  split?: Split;
}

interface Destinations {
  choice: Choice;
  choose: (choice: Choice) => void;
  /** Each session with its items. Undefined until that is known. */
  parts?: Upload[];
  error?: Error;
}

const today = (): string => `Import ${new Date().toLocaleDateString('sv-SE')}`;

/**
 * Files that the library knows go on as they were sorted. Another folder is a new session, even if
 * one has its name. Loose files join the session that is open.
 */
function suggest(sessions: Session[], holders: string[], folder?: string, openId?: string): Choice {
  const [holder, other] = sessions.filter(({ id }) => holders.includes(id));
  const open = sessions.find(({ id }) => id === openId);
  if (open && (!folder || open.currentIndex === null)) return { session: open };
  if (holder && !other) return { session: holder };
  return { session: { name: freeName(sessions, folder ?? today()) }, split: other && 'auto' };
}

export function useDestinations(
  { items, folder }: ImportPlan,
  sessions: Session[] | undefined,
  openId?: string,
): Destinations {
  const [chosen, choose] = useState<Choice>();
  const holders = useLoad(
    useCallback((signal: AbortSignal) => findHolders(items, signal), [items]),
  );
  const choice = chosen ?? suggest(sessions ?? [], holders.data ?? [], folder, openId);
  const { session, split } = choice;
  const preview = useCallback(
    async (signal: AbortSignal) =>
      split && splitItems(items, { split, folder: folder ?? today() }, signal),
    [items, folder, split],
  );
  const { data, error } = useLoad(items.length > 0 ? preview : undefined);

  const isSettled = sessions && items.length > 0 && (chosen ?? !holders.isLoading);
  const to = sessions && destinationOf(sessions, session);
  const parts = split ? data : to && [{ to, items }];
  return { choice, choose, parts: isSettled ? parts : undefined, error };
}
