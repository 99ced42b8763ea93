import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { readCursor, toPage } from '../../platform/http/pagination.js';
import { currentNamespace } from '../../platform/namespaces/namespace.js';
import type { Action } from './action.js';
import { type ActionFilter, ActionsRepository } from './actions.repository.js';
import { type ActivityDto, type ActivityQuery, toActionDto } from './activity.dto.js';

/** Polling, unlike LISTEN, hears other replicas through a connection pooler too. */
const POLL_MS = 200;

/** Reads the actions, as a list or as a feed to follow. */
@Injectable()
export class ActivityService {
  private poll?: { namespaces: Set<string>; newest: Promise<Map<string, number> | undefined> };
  private isClosing = false;

  constructor(private readonly actions: ActionsRepository) {}

  async list(query: ActivityQuery, signal: AbortSignal): Promise<ActivityDto> {
    const { sessionId, after, wait, cursor, limit } = query;
    if (wait !== undefined && after === undefined) {
      throw invalid('wait needs after, the id of the last action that you have.');
    }
    const [position] = readCursor(cursor, 1) ?? [];
    const filter = after === undefined ? { before: position } : { after: position ?? after };
    const actions = await this.waitFor({ sessionId, ...filter }, limit + 1, wait ?? 0, signal);
    return toPage(actions.map(toActionDto), limit, ({ id }) => [id]);
  }

  /** Answers the readers that are waiting, which a shutdown would otherwise wait for. */
  stopWaiting(): void {
    this.isClosing = true;
  }

  private async waitFor(
    filter: ActionFilter,
    limit: number,
    seconds: number,
    signal: AbortSignal,
  ): Promise<Action[]> {
    const deadline = Date.now() + seconds * 1000;
    let actions = await this.actions.list(filter, limit);
    let seen = filter.after;
    while (actions.length === 0 && Date.now() < deadline && !signal.aborted) {
      const newest = await this.nextPoll();
      if (newest === undefined) break;
      if (newest !== seen) actions = await this.actions.list(filter, limit);
      seen = newest;
    }
    return actions;
  }

  /** The newest id a moment from now, or none at a shutdown. All who wait share one query. */
  private async nextPoll(): Promise<number | undefined> {
    if (!this.poll) {
      const namespaces = new Set<string>();
      const newest = sleep(POLL_MS).then(() => {
        this.poll = undefined;
        return this.isClosing ? undefined : this.actions.newestIds([...namespaces]);
      });
      this.poll = { namespaces, newest };
    }
    this.poll.namespaces.add(currentNamespace());
    return (await this.poll.newest)?.get(currentNamespace());
  }
}
