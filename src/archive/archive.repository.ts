import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import { Session } from '../sessions/entities/session.entity.js';
import { ITERATION_COLUMNS } from '../sessions/iterations.repository.js';
import { PAGE_ITERATIONS } from './format/layout.js';
import type { IterationRecord, SessionRecord } from './format/records.js';

/** Sessions exactly as they are stored, with their erased iterations and their own times. */
@Injectable()
export class ArchiveRepository {
  constructor(private readonly db: Database) {}

  /** Every read in `work` sees the library as it was at one moment. */
  snapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.db.snapshot(work);
  }

  /** The session with this id, or all of them in the order in which they were made. */
  sessions(id: string | undefined): Promise<Session[]> {
    return this.db.manager.find(Session, {
      where: id === undefined ? {} : { id },
      order: { key: 'ASC' },
    });
  }

  async *pages(session: Session): AsyncIterable<IterationRecord[]> {
    for (let from = 0; from < session.iterationCount; from += PAGE_ITERATIONS) {
      yield await this.range(session.key, from, PAGE_ITERATIONS);
    }
  }

  range(key: number, from: number, count: number): Promise<IterationRecord[]> {
    return this.db.query(
      `SELECT ${ITERATION_COLUMNS}, i.erased, i.image_hash AS "imageHash" FROM iterations i
       WHERE i.session_key = $1 AND i.index >= $2 AND i.index < $3 ORDER BY i.index`,
      [key, from, from + count],
    );
  }

  /** Whether the library came with this session, and nobody has changed it since. */
  async isUntouchedStarter({ key, updatedAt }: Session): Promise<boolean> {
    const found = await this.db.query<unknown[]>(
      'SELECT 1 FROM starter_sessions WHERE session_key = $1 AND updated_at = $2',
      [key, updatedAt],
    );
    return found.length > 0;
  }

  /** Gives the new session's key. With a key of its own it shares no receipt or cache with `old`. */
  async replaceSession(old: Session, record: SessionRecord): Promise<number> {
    await this.db.manager.delete(Session, { key: old.key });
    const { identifiers } = await this.db.manager.insert(Session, { ...record });
    return (identifiers as [Pick<Session, 'key'>])[0].key;
  }

  async insertIterations(key: number, page: IterationRecord[]): Promise<void> {
    const rows = page.map(({ dimensions, timestamp, ...iteration }) => ({
      ...iteration,
      ...dimensions,
      time: timestamp.getTime(),
    }));
    // Seconds and milliseconds apart, as a double cannot hold a distant time to the millisecond.
    await this.db.query(
      `WITH given AS (
         SELECT * FROM json_to_recordset($2::json) AS given (
           index int, prompt text, width int, height int, parameters json, time bigint,
           "parentIndex" int, source json, "imageHash" text, image json, erased boolean, labels text[]
         )
       ), labelled AS (
         INSERT INTO labels (session_key, name, iteration_index)
         SELECT $1::int, unnest(labels), index FROM given
       )
       INSERT INTO iterations (session_key, index, prompt, width, height, parameters, timestamp,
                               parent_index, source, image_hash, image, erased)
       SELECT $1::int, index, prompt, width, height, parameters,
              to_timestamp(time / 1000) + time % 1000 * interval '1 millisecond',
              "parentIndex", source, "imageHash", image, erased
       FROM given`,
      [key, JSON.stringify(rows)],
    );
  }
}
