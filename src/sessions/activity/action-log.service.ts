import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { ClsService } from 'nestjs-cls';
import { Database } from '../../platform/database/database.service.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Session } from '../entities/session.entity.js';
import type { Action, ActionDescription, ActionStep } from './action.js';
import { ActionsRepository } from './actions.repository.js';

const SCOPE = Symbol('action scope');
const REMOVING_KINDS = ['move', 'erase', 'delete-session', 'restore'];

/** All the writes that are made in one scope, such as a request, are one action. */
export interface ActionScope {
  run: string;
  /** The run may have steps already. */
  isUnderWay: boolean;
  connection?: string;
  /** Work that goes on after this, such as a job that the request started, makes its own actions. */
  isClosed?: boolean;
  onRecorded?: (id: number) => void;
}

/** What a write worked on, which is all that its summary names. */
export interface Subject {
  sessions: Pick<Session, 'key' | 'id'>[];
  indices: Set<number>;
}

/** Runs writes as actions. Triggers note what each one changes, which is what undo goes by. */
@Injectable()
export class ActionLog {
  constructor(
    private readonly db: Database,
    private readonly actions: ActionsRepository,
    private readonly cls: ClsService,
  ) {}

  get scope(): ActionScope {
    const scope = this.cls.get<ActionScope | undefined>(SCOPE);
    return scope && !scope.isClosed ? scope : { run: randomUUID(), isUnderWay: false };
  }

  within<Result>(scope: ActionScope, work: () => Result): Result {
    return this.cls.runWith({ [SCOPE]: scope }, work);
  }

  /** Runs `work` in a transaction, as an action or as the next step of the scope's action. */
  async record<Result>(
    description: ActionDescription,
    work: (subject: Subject) => Promise<Result>,
  ): Promise<Result> {
    const { scope } = this;
    const { run, isUnderWay, connection = null } = scope;
    scope.isUnderWay = true;
    const [result, id] = await this.db.transaction(async () => {
      await this.actions.beginStep(run);
      const earlier = isUnderWay ? await this.actions.findLastOfRun(run) : undefined;
      if (earlier) checkContinues(earlier, description);
      const subject: Subject = { sessions: [], indices: new Set() };
      const result = await work(subject);
      const totals = totalsOf(description, subject, earlier);
      const step = { ...totals, run, depth: 0, request: run, connection };
      return [result, await this.actions.endStep(step, subject.indices.size > 0)] as const;
    });
    if (id !== undefined) scope.onRecorded?.(id);
    return result;
  }

  /** Runs `work` in a transaction as the undo of the action that it returns, and gives its id. */
  async recordUndo(run: string, work: () => Promise<Action>): Promise<number> {
    const { run: request, connection = null, onRecorded } = this.scope;
    const id = await this.db.transaction(async () => {
      await this.actions.beginStep(run);
      const undone = await work();
      return this.actions.endStep(
        { ...undone, depth: undone.depth + 1, request, connection },
        true,
      );
    });
    if (id === undefined) throw new Error('An undo was not logged.');
    onRecorded?.(id);
    return id;
  }
}

function checkContinues(earlier: Action, { kind, isPermanent = false }: ActionDescription): void {
  if (earlier.depth > 0) {
    const sentence = `Action ${earlier.id} undid this while it was under way, so it stopped; start it again.`;
    throw new PentimentoError('CONFLICT', sentence);
  }
  // An action keeps the kind and summary of its first step, so the trash would list this wrongly.
  if (
    REMOVING_KINDS.includes(kind) &&
    (kind !== earlier.kind || isPermanent !== earlier.isPermanent)
  ) {
    const sentence =
      'This removes something, so it cannot join a run of another kind; send a new Pentimento-Run.';
    throw invalid(sentence);
  }
}

/** An action keeps its first step's summary, and counts the iterations of the steps of that kind. */
function totalsOf(
  description: ActionDescription,
  { sessions, indices }: Subject,
  earlier?: Action,
): Omit<ActionStep, 'run' | 'depth' | 'request' | 'connection'> {
  const { kind, summary, quote } = earlier ?? description;
  const [sessionKeys, sessionIds] = [earlier?.sessionKeys ?? [], earlier?.sessionIds ?? []];
  const added = sessions.filter(({ key }) => !sessionKeys.includes(key));
  const [firstIndex = null] = indices;
  return {
    kind,
    summary,
    quote,
    isPermanent: description.isPermanent,
    iterationCount: (earlier?.iterationCount ?? 0) + (kind === description.kind ? indices.size : 0),
    firstIndex: earlier?.firstIndex ?? firstIndex,
    sessionKeys: [...sessionKeys, ...added.map(({ key }) => key)],
    sessionIds: [...new Set([...sessionIds, ...added.map(({ id }) => id)])],
  };
}
