import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../database/database.service.js';
import { IterationEntity } from './entities/iteration.entity.js';
import { Library } from './entities/library.entity.js';

@Injectable()
export class LibraryRepository {
  constructor(private readonly db: Database) {}

  get(): Promise<Library> {
    return this.db.manager.createQueryBuilder(Library, 'library').getOneOrFail();
  }

  holdsImages(): Promise<boolean> {
    return this.db.manager.existsBy(IterationEntity, { imageHash: Not(IsNull()), erased: false });
  }

  /** Notes the sessions that the library came with, which a restore may replace until they change. */
  async markUsed(): Promise<void> {
    await this.db.query(
      `WITH marked AS (UPDATE library SET is_new = false WHERE is_new RETURNING id)
       INSERT INTO starter_sessions SELECT key, updated_at FROM sessions, marked`,
    );
  }
}
