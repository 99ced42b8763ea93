import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { codeOf } from '../platform/errors/failure.js';
import { invalid, PentimentoError } from '../platform/errors/pentimento.error.js';
import { type Page, readCursor, toPage } from '../platform/http/pagination.js';
import { ActionLog } from './activity/action-log.service.js';
import { TrashRepository } from './activity/trash.repository.js';
import type { CreateSessionBody, RenameSessionBody, SessionsQuery } from './dto/session.dto.js';
import type { Session } from './entities/session.entity.js';
import { HiddenSessionsRepository } from './hidden-sessions.repository.js';
import { sessionNotFound } from './session-errors.js';
import { SessionPurger } from './session-purger.service.js';
import { SessionWriter } from './session-writer.service.js';
import { SessionsRepository } from './sessions.repository.js';

@Injectable()
export class SessionsService {
  constructor(
    private readonly sessions: SessionsRepository,
    private readonly writer: SessionWriter,
    private readonly hidden: HiddenSessionsRepository,
    private readonly purger: SessionPurger,
    private readonly log: ActionLog,
    private readonly trash: TrashRepository,
  ) {}

  create({ id = randomUUID(), name = id, metadata }: CreateSessionBody): Promise<Session> {
    const action = { kind: 'create-session', summary: 'Made the session {sessions}' } as const;
    return this.log.record(action, async ({ sessions }) => {
      const session = await this.sessions.insert(id, name);
      if (!session) {
        throw new PentimentoError(
          'CONFLICT',
          `Session '${id}' exists already; choose another id, or leave it out to have one made.`,
        );
      }
      if (metadata) await this.sessions.update(session, { metadata });
      sessions.push(session);
      return session;
    });
  }

  find(sessionId: string): Promise<Session | undefined> {
    return this.sessions.find(sessionId);
  }

  async get(sessionId: string): Promise<Session> {
    const session = await this.sessions.find(sessionId);
    if (!session) throw sessionNotFound(sessionId);
    return session;
  }

  /**
   * For a read of several queries, such as finding the current iteration and then loading it. If an
   * erasure comes between them and makes it fail, it is run again.
   */
  async read<Result>(
    sessionId: string,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const session = await this.get(sessionId);
    try {
      return await work(session);
    } catch (error) {
      if (codeOf(error) !== 'ITERATION_ERASED') throw error;
      if ((await this.get(sessionId)).erasedCount === session.erasedCount) throw error;
      return this.read(sessionId, work);
    }
  }

  async list({ cursor, limit, metadata }: SessionsQuery): Promise<Page<Session>> {
    const [time, key] = readCursor(cursor, 2) ?? [];
    const after = time && key ? { updatedAt: new Date(time), key } : undefined;
    const sessions = await this.sessions.list(limit + 1, after, metadata);
    return toPage(sessions, limit, (last) => [last.updatedAt.getTime(), last.key]);
  }

  change(sessionId: string, { name, metadata }: RenameSessionBody): Promise<Session> {
    if (name === undefined && metadata === undefined) {
      throw invalid('Give a name or metadata.');
    }
    const action = name
      ? ({ kind: 'rename-session', summary: 'Renamed a session', quote: name } as const)
      : ({ kind: 'amend', summary: 'Changed the metadata of {sessions}' } as const);
    return this.writer.write(sessionId, { action }, async ({ session }) => {
      await this.sessions.update(session, {
        ...(name && { name }),
        ...(metadata !== undefined && { metadata }),
      });
      return session;
    });
  }

  /** The session is only hidden, until the trash lets go of it. */
  delete(sessionId: string, isPermanent = false): Promise<Session> {
    const summary = isPermanent ? 'Deleted a session for good' : 'Deleted the session {sessions}';
    const action = { kind: 'delete-session', summary, isPermanent } as const;
    return this.writer.write(sessionId, { action }, async ({ session, afterCommit }) => {
      await this.hidden.discard(session.key);
      if (isPermanent) {
        await this.trash.forgetSession(session.key);
        afterCommit.push(() => this.purger.purgeAll());
      }
      return session;
    });
  }
}
