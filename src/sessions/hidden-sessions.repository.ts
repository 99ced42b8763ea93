import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Database } from '../platform/database/database.service.js';
import { Session } from './entities/session.entity.js';
import { SIDECAR_BYTES } from './iterations/iteration-columns.js';

const ROWS_PER_PART = 1000;
const BYTES_PER_PART = 4 * 1024 * 1024;

/** The tables whose rows belong to an iteration, with the column that says to which. */
const TABLES = {
  input_pictures: 'iteration_index',
  sidecars: 'iteration_index',
  labels: 'iteration_index',
  iterations: 'index',
};

/**
 * A hidden session can be purged once no restore is filling it and the trash does not hold it. A
 * running restore holds a lease on every image, so with no such lease none is running.
 */
const IS_PURGEABLE = `id IS NULL
  AND (NOT is_staged OR NOT EXISTS (SELECT FROM image_holds WHERE hashes IS NULL))
  AND NOT EXISTS (SELECT FROM all_changes WHERE session_key = all_sessions.key AND index IS NULL AND removed_bytes IS NOT NULL)`;

/**
 * A session without an id is hidden from everyone. So a large one can be built or taken apart in
 * short transactions, which keep no other request waiting, and still appear or vanish all at once.
 */
@Injectable()
export class HiddenSessionsRepository {
  constructor(private readonly db: Database) {}

  /** Makes a hidden session to fill, and gives its key. */
  async stage(session: Omit<Session, 'key' | 'id' | 'erasedCount' | 'isStaged'>): Promise<number> {
    const { identifiers } = await this.db.manager.insert(Session, {
      ...session,
      id: () => 'NULL',
      isStaged: true,
    });
    return (identifiers as [Pick<Session, 'key'>])[0].key;
  }

  async reveal(key: number, id: string): Promise<void> {
    await this.db.manager.update(Session, { key }, { id, isStaged: false });
  }

  /** Hides a session, which frees its id. It is purged once no undo can bring it back. */
  async discard(key: number): Promise<void> {
    await this.db.manager.update(Session, { key }, { id: () => 'NULL', isStaged: false });
  }

  /** Gives up a staged session, unless it was revealed after all. */
  async abandon(key: number): Promise<void> {
    await this.db.manager.update(Session, { key }, { isStaged: false });
  }

  /** In every namespace. */
  findPurgeable(): Promise<{ key: number; namespace: string }[]> {
    return this.db.query(`SELECT key, namespace FROM all_sessions WHERE ${IS_PURGEABLE}`);
  }

  /** False if another process has purged it meanwhile. */
  async lock(key: number): Promise<boolean> {
    const where = { key, id: IsNull() };
    const lock = { mode: 'pessimistic_write' } as const;
    return (await this.db.manager.findOne(Session, { where, lock })) !== null;
  }

  /** The first and the last index of as many iterations as one short transaction can delete. */
  async findFirstPart(key: number): Promise<[number, number] | undefined> {
    const [{ first, last }] = await this.db.query<[{ first: number | null; last: number }]>(
      `SELECT min(index) AS first, max(index) AS last FROM (
         SELECT index, sum(bytes) OVER (ORDER BY index) - bytes AS bytes_before FROM (
           SELECT index, pg_column_size(prompt) + pg_column_size(parameters) + ${SIDECAR_BYTES} AS bytes
           FROM (SELECT * FROM iterations WHERE session_key = $1 ORDER BY index LIMIT ${ROWS_PER_PART}) i
           OFFSET 0
         ) AS sizes
       ) AS part WHERE bytes_before < ${BYTES_PER_PART}`,
      [key],
    );
    return first === null ? undefined : [first, last];
  }

  /** Gives the hashes of their images. */
  async deleteIterations(key: number, range: [number, number]): Promise<string[]> {
    const values = [key, ...range];
    const held = await this.db.query<{ hash: string }[]>(
      'SELECT DISTINCT hash FROM held_images WHERE session_key = $1 AND index BETWEEN $2 AND $3',
      values,
    );
    for (const [table, index] of Object.entries(TABLES)) {
      const sql = `DELETE FROM ${table} WHERE session_key = $1 AND ${index} BETWEEN $2 AND $3`;
      await this.db.query(sql, values);
    }
    return held.map(({ hash }) => hash);
  }

  async delete(key: number): Promise<void> {
    await this.db.manager.delete(Session, { key });
  }
}
