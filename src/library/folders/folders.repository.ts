import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { Folder } from './folder.entity.js';

@Injectable()
export class FoldersRepository {
  constructor(private readonly db: Database) {}

  list(): Promise<Folder[]> {
    return this.db.manager.find(Folder, { order: { id: 'ASC' } });
  }

  listEverywhere(): Promise<Required<Folder>[]> {
    return this.db.query(
      'SELECT id, namespace, path, split, session, is_trusted AS "isTrusted" FROM all_folders ORDER BY id',
    );
  }

  /** A path that is there already keeps its id. */
  async put(folder: Omit<Folder, 'id'>): Promise<Folder> {
    await this.db.manager.upsert(Folder, { ...folder }, ['path', 'namespace']);
    return this.db.manager.findOneByOrFail(Folder, { path: folder.path });
  }

  async delete(id: number): Promise<void> {
    await this.db.manager.delete(Folder, { id });
  }
}
