import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { cleanUp, type SessionWrite } from '../session-writer.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import { ActionLog } from './action-log.service.js';
import type { Action } from './action.js';
import { ActionsRepository } from './actions.repository.js';
import { type ActionDto, summaryOf, toActionDto } from './activity.dto.js';
import { ChangesRepository } from './changes.repository.js';
import { ConflictsRepository } from './conflicts.repository.js';
import { Reverter } from './reverter.service.js';
import { TrashService } from './trash.service.js';

const named = (action: Action): string => `${action.id} (${summaryOf(action)})`;

@Injectable()
export class UndoService {
  constructor(
    private readonly log: ActionLog,
    private readonly actions: ActionsRepository,
    private readonly changes: ChangesRepository,
    private readonly conflicts: ConflictsRepository,
    private readonly sessions: SessionsRepository,
    private readonly reverter: Reverter,
    private readonly trash: TrashService,
  ) {}

  /** Takes an action back, whole or not at all, and gives the undo. */
  async undo(id: number): Promise<ActionDto> {
    const afterCommit: SessionWrite['afterCommit'] = [];
    const undoId = await this.log.recordUndo((await this.get(id)).run, async () => {
      // Read again, now that its run is locked.
      const action = await this.get(id);
      // If it was undone and then done again, that last action is the one to take back.
      const last = (await this.actions.findLastOfRun(action.run)) ?? action;
      this.checkUndoable(action, last);
      await this.takeBack(last, afterCommit);
      return last;
    });
    await cleanUp(afterCommit);
    return toActionDto(await this.get(undoId));
  }

  /** Undoes the newest action of the caller's own MCP connection. */
  async undoOwn(): Promise<ActionDto> {
    const { connection = '', run } = this.log.scope;
    // A call is sent again if its answer is lost, and must not then undo one more.
    const last = await this.actions.findLastOfConnection(connection);
    if (last?.request === run) return toActionDto(last);
    const own = await this.actions.findUndoable(connection);
    if (own) return this.undo(own.id);

    const [newest] = await this.actions.list({}, 1);
    const advice = newest ? ` Give an id; the library's newest action is ${named(newest)}.` : '';
    throw new PentimentoError(
      'NOT_FOUND',
      `No action is known to be this connection's to undo.${advice}`,
    );
  }

  private async get(id: number): Promise<Action> {
    const action = await this.actions.find(id);
    if (action) return action;
    throw new PentimentoError(
      'NOT_FOUND',
      `There is no action ${id}, or it has expired; list the activity to see what can be undone.`,
    );
  }

  private async takeBack(action: Action, afterCommit: SessionWrite['afterCommit']): Promise<void> {
    const steps = (await this.actions.findSteps(action)).map(({ step }) => step);
    const changed = await this.changes.findSessions(steps);
    const sessions = await this.sessions.lockAll({ keys: changed.map(({ key }) => key) });
    // A session that the action made is hidden whole, however large it is. Not so after a move,
    // as its rows would keep copies of iterations that may later be erased for good.
    const made = changed
      .filter(({ isMade }) => isMade && action.kind !== 'move')
      .map(({ key }) => key);

    const conflicts = await this.conflicts.find(steps, made);
    // Later work may have made another iteration current. It stays so, unless that is all there is to undo.
    const conflict = conflicts.find(
      ({ isAboutCurrent }) => !isAboutCurrent || action.kind === 'rollback',
    );
    // Only under the sessions' locks, which emptying the trash takes too.
    if (await this.isPermanent(action)) {
      throw new PentimentoError(
        'CONFLICT',
        `Action ${named(action)} cannot be undone, as what it changed is gone for good; to undo an earlier one, give its id.`,
      );
    }
    if (conflict) {
      const later = await this.get(conflict.actionId);
      const advice = (await this.isPermanent(later)) ? ', for good' : '; undo that one first';
      const sentence = `Action ${named(later)} has since changed the same thing${advice}.`;
      throw new PentimentoError('CONFLICT', sentence, { actionId: later.id });
    }

    const writes = sessions.map((session) => ({
      session,
      sessionCreated: false,
      indices: new Set<number>(),
      afterCommit,
      isMade: made.includes(session.key),
      keepsCurrent: conflicts.some(({ sessionKey }) => sessionKey === session.key),
    }));
    await this.reverter.revert(steps, writes);
  }

  /** If only a part of what it changed has since been erased for good, the rest can be undone. */
  private async isPermanent(action: Action): Promise<boolean> {
    const steps = await this.actions.findSteps(action);
    if (steps.some(({ isPermanent }) => isPermanent)) return true;
    const hasLost = steps.some(({ hasLostChanges }) => hasLostChanges);
    return hasLost && !(await this.changes.areLeft(steps.map(({ step }) => step)));
  }

  private checkUndoable(action: Action, { at }: Action): void {
    const { undoneBy } = action;
    if (undoneBy !== null) {
      throw new PentimentoError(
        'CONFLICT',
        `Action ${named(action)} was undone by action ${undoneBy}; undo that one to do it again.`,
        { actionId: undoneBy },
      );
    }
    if (at < this.trash.expiry) {
      throw new PentimentoError(
        'NOT_FOUND',
        `Action ${named(action)} has expired: it is older than PENTIMENTO_TRASH_DAYS allows.`,
      );
    }
  }
}
