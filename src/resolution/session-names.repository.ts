import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.service.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';

@Injectable()
export class SessionNames {
  constructor(private readonly db: Database) {}

  /** The id that `session:` means. An id comes before a name, and the exact name before another case. */
  async idOf(said: string): Promise<string> {
    const rows = await this.db.queryPrepared<{ id: string }>(
      `SELECT id FROM sessions WHERE id IS NOT NULL AND (id = $1 OR lower(name) = lower($1))
       ORDER BY id = $1 DESC, name = $1 DESC FETCH FIRST 1 ROW WITH TIES`,
      [said],
    );
    if (rows.length <= 1) return rows[0]?.id ?? said;
    const ids = rows.slice(0, 5).map(({ id }) => `session:${id}`);
    throw new PentimentoError(
      'VALIDATION_FAILED',
      `${rows.length} sessions have that name; give an id, such as ${ids.join(' or ')}.`,
    );
  }
}
