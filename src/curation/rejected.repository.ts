import { Injectable } from '@nestjs/common';
import { LIMITS } from '../common/limits.js';
import { Database } from '../database/database.service.js';

@Injectable()
export class RejectedRepository {
  constructor(private readonly db: Database) {}

  /** The oldest of a session's rejected iterations, as many as one request may erase. */
  async indices(sessionKey: number): Promise<number[]> {
    const rows = await this.db.query<{ index: number }[]>(
      'SELECT index FROM iterations WHERE session_key = $1 AND rating = -1 ORDER BY index LIMIT $2',
      [sessionKey, LIMITS.selectedIterations],
    );
    return rows.map(({ index }) => index);
  }
}
