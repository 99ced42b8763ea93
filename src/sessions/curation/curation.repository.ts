import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { LIMITS } from '../../platform/limits.js';
import { IterationEntity } from '../entities/iteration.entity.js';
import type { Session } from '../entities/session.entity.js';

@Injectable()
export class CurationRepository {
  constructor(private readonly db: Database) {}

  /** The oldest of a session's rejected iterations, as many as one request may erase. */
  async findRejected({ key }: Session): Promise<number[]> {
    const rejected = await this.db.manager.find(IterationEntity, {
      select: { index: true },
      where: { sessionKey: key, rating: -1 },
      order: { index: 'ASC' },
      take: LIMITS.selectedIterations,
    });
    return rejected.map(({ index }) => index);
  }

  /** Which of these image hashes the session already has. */
  async findExistingHashes(sessionKey: number, hashes: string[]): Promise<Set<string>> {
    // `OFFSET 0` makes Postgres use the index of images, and not scan a session that it thinks small.
    const rows = await this.db.query<{ hash: string }[]>(
      `SELECT hash FROM unnest($2::text[]) hash,
       LATERAL (SELECT session_key, erased FROM iterations WHERE image_hash = hash OFFSET 0) i
       WHERE i.session_key = $1 AND NOT i.erased`,
      [sessionKey, hashes],
    );
    return new Set(rows.map(({ hash }) => hash));
  }
}
