import { ACTION_HEADER } from '../../../src/platform/http/api-path.js';
import { dataOf, request } from '../api/request.js';
import type { Report } from '../shell/notices.js';
import { announceChange } from './news.js';
import { inTurn } from './queue.js';
import { rememberAction, undoable } from './undo.js';

/** `crypto.randomUUID` is missing over plain HTTP, as on a studio's network. */
const randomUuid = (): string =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', () =>
    Math.floor(Math.random() * 16).toString(16),
  );

/** The requests of one gesture or import. The service makes one action of them, for one undo. */
export class Run {
  /** Undefined until something has been changed. */
  actionId?: number;

  constructor(readonly id = randomUuid()) {}

  async write<Data>(method: string, path: string, body?: object): Promise<Data> {
    const response = await request(path, { method, body, run: this.id });
    const actionId = Number(response.headers.get(ACTION_HEADER));
    if (actionId && this.actionId === undefined) {
      this.actionId = actionId;
      rememberAction(actionId);
    }
    announceChange();
    return dataOf(response);
  }
}

/** Makes a change in its turn. The gesture resolves to the sentence that reports it. */
export const act = (gesture: (run: Run) => Promise<string>, run = new Run()): Promise<Report> =>
  inTurn(async () => undoable(await gesture(run), run.actionId));
