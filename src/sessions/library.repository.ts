import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import { Library } from './entities/library.entity.js';

@Injectable()
export class LibraryRepository {
  constructor(private readonly db: Database) {}

  get(): Promise<Library> {
    return this.db.manager.createQueryBuilder(Library, 'library').getOneOrFail();
  }

  async holdsImages(): Promise<boolean> {
    return (await this.db.query<unknown[]>('SELECT 1 FROM held_images LIMIT 1')).length > 0;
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
