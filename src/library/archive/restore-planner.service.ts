import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { Spooled } from '../files/spool.js';
import type { Outcome, RestoreQuery } from './archive.dto.js';
import { ArchiveRepository } from './archive.repository.js';
import type { ArchivedSession } from './format/read-archive.js';
import { readPage, toSessionRecord } from './format/records.js';

const MAX_NAMED = 10;
const OUTCOME_OF_CONFLICT = { fail: 'conflict', skip: 'skipped', replace: 'replaced' } as const;

export interface PlannedSession extends ArchivedSession<Spooled> {
  outcome: Outcome;
  /** The session that had this id when the plan was made. */
  existing?: Session;
}

/** Decides what a restore does with each session, before it does anything. */
@Injectable()
export class RestorePlanner {
  constructor(
    private readonly sessions: SessionsService,
    private readonly archive: ArchiveRepository,
  ) {}

  async plan(
    sessions: ArchivedSession<Spooled>[],
    { onConflict, sessionId, dryRun }: RestoreQuery,
  ): Promise<PlannedSession[]> {
    const chosen = sessions.filter(({ record }) => record.id === (sessionId ?? record.id));
    if (sessionId !== undefined && chosen.length === 0) {
      const sentence = `The archive has no session '${sessionId}'; a dry run lists those that it has.`;
      throw new PentimentoError('SESSION_NOT_FOUND', sentence);
    }
    const planned: PlannedSession[] = [];
    for (const archived of chosen) {
      const existing = await this.sessions.find(archived.record.id);
      let outcome: Outcome = OUTCOME_OF_CONFLICT[onConflict];
      if (!existing) outcome = 'restored';
      else if (await this.isSame(existing, archived)) outcome = 'unchanged';
      else if (await this.archive.isUntouchedStarter(existing)) outcome = 'restored';
      planned.push({ ...archived, outcome, existing });
    }

    const ids = planned
      .filter(({ outcome }) => outcome === 'conflict')
      .map(({ record }) => record.id);
    if (dryRun || ids.length === 0) return planned;
    const more = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : '';
    throw new PentimentoError(
      'CONFLICT',
      `The library has other contents under the same id: ${ids.slice(0, MAX_NAMED).join(', ')}${more}. Nothing was changed; set --on-conflict (onConflict) to 'skip' to keep the library's, or 'replace' to take the archive's.`,
      { sessionIds: ids },
    );
  }

  private async isSame(
    existing: Session,
    { record, pages }: ArchivedSession<Spooled>,
  ): Promise<boolean> {
    if (!isDeepStrictEqual(toSessionRecord(existing), record)) return false;
    // The two may be cut into pages at different places.
    const archived = (async function* () {
      for (const { read } of pages) yield* readPage(await read());
    })();
    for await (const page of this.archive.pages(existing)) {
      for (const iteration of page) {
        if (!isDeepStrictEqual(iteration, (await archived.next()).value)) return false;
      }
    }
    return true;
  }
}
