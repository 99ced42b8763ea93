import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';
import type { SessionWrite } from '../../sessions/session-writer.service.js';

/** The first iteration of a session that has, or before its erasure had, an image. */
export interface Holder {
  index: number;
  erased: boolean;
}

@Injectable()
export class ImportsRepository {
  constructor(private readonly db: Database) {}

  async findHolders(sessionId: string, hashes: string[]): Promise<Map<string, Holder>> {
    // The OFFSET keeps the planner on the image index while a growing session has no statistics.
    const rows = await this.db.query<(Holder & { hash: string })[]>(
      `SELECT DISTINCT ON (hash) hash, i.index, i.erased
       FROM unnest($2::text[]) hash,
            LATERAL (SELECT session_key, index, erased FROM iterations
                     WHERE image_hash = hash OFFSET 0) i
       WHERE i.session_key = (SELECT key FROM sessions WHERE id = $1)
       ORDER BY hash, i.erased, i.index`,
      [sessionId, hashes],
    );
    return new Map(rows.map(({ hash, ...holder }) => [hash, holder]));
  }

  async findNewestSinceCurrent({ session }: SessionWrite): Promise<Date | undefined> {
    const [row] = await this.db.query<{ newest: Date | null }[]>(
      `SELECT max(timestamp) AS newest FROM iterations
       WHERE session_key = $1 AND index >= $2 AND NOT erased`,
      [session.key, session.currentIndex],
    );
    return row?.newest ?? undefined;
  }
}
