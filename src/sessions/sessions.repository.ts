import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../platform/database/database.service.js';
import { Session } from './entities/session.entity.js';

const CHANGING_COLUMNS = {
  name: 'name',
  metadata: 'metadata',
  iterationCount: 'iteration_count',
  erasedCount: 'erased_count',
  currentIndex: 'current_index',
  rolledBack: 'rolled_back',
};
type Changing = keyof typeof CHANGING_COLUMNS;

/** Nearly every request reads a session, and TypeORM's `findOneBy` takes twice the CPU time. */
const COLUMNS = `key, id, name, metadata, iteration_count AS "iterationCount", current_index AS "currentIndex",
  rolled_back AS "rolledBack", erased_count AS "erasedCount",
  created_at AS "createdAt", updated_at AS "updatedAt"`;

@Injectable()
export class SessionsRepository {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<Session | undefined> {
    const sql = `SELECT ${COLUMNS} FROM sessions WHERE id = $1`;
    return (await this.db.queryPrepared<Session>(sql, [id]))[0];
  }

  /** Writers of one session queue on its row, which is what keeps its indices gapless. */
  async lock(id: string): Promise<Session | undefined> {
    const sql = `SELECT ${COLUMNS} FROM sessions WHERE id = $1 FOR UPDATE`;
    return (await this.db.queryPrepared<Session>(sql, [id]))[0];
  }

  /** Hidden sessions too. In the order of their ids, which is how every writer locks several. */
  lockAll({ keys = [], ids = [] }: { keys?: number[]; ids?: string[] }): Promise<Session[]> {
    return this.db.queryPrepared(
      `SELECT ${COLUMNS} FROM sessions WHERE key = ANY($1::int[]) OR id = ANY($2::text[])
       ORDER BY id COLLATE "C", key FOR UPDATE`,
      [keys, ids],
    );
  }

  /** `undefined` when the id is taken. */
  async insert(id: string, name: string): Promise<Session | undefined> {
    const inserted = await this.db.query<Session[]>(
      `INSERT INTO sessions (id, name, iteration_count, created_at, updated_at)
       VALUES ($1, $2, 0, $3, $3) ON CONFLICT (id, namespace) DO NOTHING RETURNING ${COLUMNS}`,
      [id, name, new Date()],
    );
    return inserted[0];
  }

  /** Last updated first. */
  list(
    limit: number,
    after?: Pick<Session, 'updatedAt' | 'key'>,
    metadata?: object,
  ): Promise<Session[]> {
    const query = this.db.manager
      .createQueryBuilder(Session, 'session')
      .where({ id: Not(IsNull()) })
      .orderBy({ 'session.updatedAt': 'DESC', 'session.key': 'DESC' })
      .limit(limit);
    if (after) query.andWhere('(updated_at, key) < (:updatedAt, CAST(:key AS bigint))', after);
    if (metadata)
      query.andWhere('CAST(metadata AS jsonb) @> :wanted', { wanted: JSON.stringify(metadata) });
    return query.getMany();
  }

  /** Saves the changes and makes them on `session`. `updatedAt` always rises: caches go by it. */
  async update(session: Session, changes: Partial<Pick<Session, Changing>>): Promise<void> {
    const updatedAt = new Date(Math.max(Date.now(), session.updatedAt.getTime() + 1));
    const fields = Object.keys(changes) as Changing[];
    const settings = fields
      .map((field, at) => `, ${CHANGING_COLUMNS[field]} = $${at + 3}`)
      .join('');
    await this.db.queryPrepared(`UPDATE sessions SET updated_at = $2${settings} WHERE key = $1`, [
      session.key,
      updatedAt,
      ...Object.values(changes),
    ]);
    Object.assign(session, changes, { updatedAt });
  }
}
