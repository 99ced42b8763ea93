import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

@Injectable()
export class CompletionsRepository {
  constructor(private readonly db: Database) {}

  /** Ids that start with the text, then those that only hold it; the last updated first. */
  async sessionIds(typed: string, limit: number): Promise<string[]> {
    const rows = await this.db.query<{ id: string }[]>(
      `SELECT id FROM sessions WHERE strpos(lower(id), lower($1)) > 0
       ORDER BY starts_with(lower(id), lower($1)) DESC, updated_at DESC, key DESC LIMIT $2`,
      [typed, limit],
    );
    return rows.map(({ id }) => id);
  }

  async indices(
    sessionId: string,
    typed: string,
    needsImage: boolean,
    limit: number,
  ): Promise<string[]> {
    const rows = await this.db.query<{ index: number }[]>(
      `SELECT index FROM iterations
       WHERE session_key = (SELECT key FROM sessions WHERE id = $1) AND NOT erased
         AND starts_with(index::text, $2) AND (image IS NOT NULL OR NOT $3)
       ORDER BY index LIMIT $4`,
      [sessionId, typed, needsImage, limit],
    );
    return rows.map(({ index }) => String(index));
  }
}
