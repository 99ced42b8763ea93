import { isAway } from '../api/api-error.js';
import { ACTIVITY, callApi } from '../api/request.js';
import type { Action } from '../api/types.js';
import type { Report } from '../shell/notices.js';
import { storedJson } from '../state/stored-value.js';
import { announceChange } from './news.js';
import { inTurn } from './queue.js';

type Direction = 'undo' | 'redo';

const MAX_STEPS = 200;

/**
 * The ids of this tab's own actions, and of its undos, which are undone to redo. So the keys never
 * take back what an agent or a watched folder did meanwhile.
 */
const steps = storedJson<Record<Direction, number[]>>(
  'pentimento.steps',
  { undo: [], redo: [] },
  'sessionStorage',
);

export function rememberAction(id: number): void {
  steps.set({ undo: [...steps.get().undo, id].slice(-MAX_STEPS), redo: [] });
}

function forget(id: number): void {
  const { undo, redo } = steps.get();
  steps.set({ undo: undo.filter((each) => each !== id), redo: redo.filter((each) => each !== id) });
}

async function send(id: number, direction: Direction): Promise<Report> {
  try {
    const action = await callApi<Action>(`${ACTIVITY}/${id}/undo`, { method: 'POST' });
    const back = direction === 'undo' ? 'redo' : 'undo';
    forget(id);
    steps.set({ ...steps.get(), [back]: [...steps.get()[back], action.id] });
    announceChange();
    return undoable(action.summary, action.id, back);
  } catch (cause) {
    // A refused step is dropped, or it would block the undo of all earlier ones.
    if (!isAway(cause)) forget(id);
    throw cause;
  }
}

export const takeBack = (id: number, direction: Direction = 'undo'): Promise<Report> =>
  inTurn(() => send(id, direction));

export const takeBackLast = (direction: Direction): Promise<Report | string> =>
  inTurn<Report | string>(async () => {
    const id = steps.get()[direction].at(-1);
    return id === undefined
      ? `There is nothing to ${direction} in this tab. Activity lists every change.`
      : send(id, direction);
  });

/** A sentence with the button that takes its action back. A change that changed nothing has no id. */
export function undoable(text: string, actionId?: number, direction: Direction = 'undo'): Report {
  if (actionId === undefined) return { text };
  const label = direction === 'undo' ? 'Undo' : 'Redo';
  return { text, actionId, offer: { label, run: () => takeBack(actionId, direction) } };
}
