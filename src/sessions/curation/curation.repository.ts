import { Injectable } from '@nestjs/common';
import { LIMITS } from '../../platform/common/limits.js';
import { Database } from '../../platform/database/database.service.js';
import type { Session } from '../entities/session.entity.js';

/** On the embedded engine, every other request waits while a statement runs. */
const ROWS_PER_READ = 10_000;

@Injectable()
export class CurationRepository {
  constructor(private readonly db: Database) {}

  /** The oldest of a session's rejected iterations, as many as one request may erase. */
  async findRejected({ key, iterationCount }: Session): Promise<number[]> {
    const rejected: number[] = [];
    const limit = LIMITS.selectedIterations;
    for (let start = 0; start < iterationCount && rejected.length < limit; start += ROWS_PER_READ) {
      const rows = await this.db.query<{ index: number }[]>(
        `SELECT index FROM iterations
         WHERE session_key = $1 AND index >= $2 AND index < $3 AND rating = -1 ORDER BY index`,
        [key, start, start + ROWS_PER_READ],
      );
      rejected.push(...rows.map(({ index }) => index));
    }
    return rejected.slice(0, limit);
  }

  /** Which of these image hashes the session already has. */
  async findExistingHashes(sessionKey: number, hashes: string[]): Promise<Set<string>> {
    // The OFFSET keeps the planner on the image index while a growing session has no statistics.
    const rows = await this.db.query<{ hash: string }[]>(
      `SELECT hash FROM unnest($2::text[]) hash,
       LATERAL (SELECT session_key, erased FROM iterations WHERE image_hash = hash OFFSET 0) i
       WHERE i.session_key = $1 AND NOT i.erased`,
      [sessionKey, hashes],
    );
    return new Set(rows.map(({ hash }) => hash));
  }
}
