import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import type { Library } from './entities/library.entity.js';

@Injectable()
export class LibraryRepository {
  constructor(private readonly db: Database) {}

  async get(): Promise<Library> {
    const [library] = await this.db.query<Library[]>('SELECT id, is_new AS "isNew" FROM library');
    if (!library) throw new Error('The table `library` has lost its row.');
    return library;
  }

  async newestImageHashes(limit: number): Promise<string[]> {
    const rows = await this.db.query<{ hash: string }[]>(
      'SELECT hash FROM held_images ORDER BY session_key DESC, index DESC LIMIT $1',
      [limit],
    );
    return rows.map(({ hash }) => hash);
  }

  /** Notes the sessions that the library came with, which a restore may replace until they change. */
  async markUsed(): Promise<void> {
    await this.db.query(
      `WITH marked AS (UPDATE library SET is_new = false WHERE is_new RETURNING id)
       INSERT INTO starter_sessions SELECT key, updated_at FROM sessions, marked
       WHERE sessions.id IS NOT NULL`,
    );
  }
}
