import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { Library } from '../entities/library.entity.js';

@Injectable()
export class LibraryRepository {
  constructor(private readonly db: Database) {}

  async get(): Promise<Library> {
    const [library] = await this.db.manager.find(Library);
    if (!library) throw new Error('The table `library` has lost its row.');
    return library;
  }

  /** Services that start together run `work` one after the other. */
  withLock<Result>(work: (library: Library) => Promise<Result>): Promise<Result> {
    return this.db.transaction(async () => {
      await this.db.lock('imageStore');
      return work(await this.get());
    });
  }

  async setStoreLocation({ id, storeLocation }: Library, location: string): Promise<void> {
    if (storeLocation === location) return;
    await this.db.manager.update(Library, { id }, { storeLocation: location });
  }

  async newestImageHashes(limit: number): Promise<string[]> {
    const rows = await this.db.query<{ hash: string }[]>(
      'SELECT hash FROM all_held_images ORDER BY session_key DESC, index DESC LIMIT $1',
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
