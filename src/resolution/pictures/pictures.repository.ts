import { Injectable } from '@nestjs/common';
import type { ImageFacts } from '../../images/image.js';
import { Database } from '../../platform/database/database.service.js';
import type { Session } from '../../sessions/entities/session.entity.js';

const PER_QUERY = 1000;

type Extent = Pick<Session, 'key' | 'iterationCount'>;

export interface PictureHolder {
  sessionId: string;
  index: number;
}

/** Which iterations have which pictures. */
@Injectable()
export class PicturesRepository {
  constructor(private readonly db: Database) {}

  /** The hashes of every namespace's pictures, in batches. */
  async *hashes(): AsyncIterable<string[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { hash: string }[] = await this.db.queryPrepared(
        `SELECT image_hash AS hash FROM all_iterations WHERE image_hash > $1 AND NOT erased
         ORDER BY image_hash LIMIT ${PER_QUERY}`,
        [after],
      );
      yield rows.map(({ hash }) => hash);
      after = rows.at(-1)?.hash;
    }
  }

  /** The hashes of a session's pictures, or of the namespace's. Undefined if those are all there are. */
  async hashesIn(session?: Extent): Promise<Set<string> | undefined> {
    const sessions = session ? [session] : await this.findSessionsIfShared();
    if (!sessions) return undefined;
    const hashes = new Set<string>();
    for (const { key, iterationCount } of sessions) {
      for (let from = 0; from < iterationCount; from += PER_QUERY) {
        const rows = await this.db.queryPrepared<{ hash: string }>(
          `SELECT image_hash AS hash FROM iterations WHERE session_key = $1
           AND index >= $2 AND index < $2 + ${PER_QUERY} AND image IS NOT NULL`,
          [key, from],
        );
        for (const { hash } of rows) hashes.add(hash);
      }
    }
    return hashes;
  }

  /** In one session or in any; the newest first. */
  holders(hash: string, limit: number, sessionKey?: number): Promise<PictureHolder[]> {
    // The OFFSET keeps the planner on the image index while a growing session has no statistics.
    return this.db.queryPrepared(
      `SELECT * FROM (
         SELECT (SELECT id FROM sessions WHERE key = session_key) AS "sessionId", index
         FROM (SELECT * FROM iterations WHERE image_hash = $1 OFFSET 0) i
         WHERE NOT erased AND session_key = coalesce($3, session_key)
         ORDER BY session_key DESC, index DESC
       ) holders WHERE "sessionId" IS NOT NULL LIMIT $2`,
      [hash, limit, sessionKey],
    );
  }

  async facts(hash: string): Promise<ImageFacts | undefined> {
    const [row] = await this.db.queryPrepared<{ image: ImageFacts }>(
      'SELECT image FROM all_iterations WHERE image_hash = $1 AND NOT erased LIMIT 1',
      [hash],
    );
    return row?.image;
  }

  private async findSessionsIfShared(): Promise<Extent[] | undefined> {
    const others = await this.db.query<unknown[]>(
      'SELECT FROM all_sessions WHERE namespace <> current_namespace() LIMIT 1',
    );
    if (others.length === 0) return undefined;
    return this.db.query(
      'SELECT key, iteration_count AS "iterationCount" FROM sessions WHERE id IS NOT NULL',
    );
  }
}
