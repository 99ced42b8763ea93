import { Injectable } from '@nestjs/common';
import { EntityManager, IsNull, Not } from 'typeorm';
import { IterationEntity } from './entities/iteration.entity.js';
import { Library } from './entities/library.entity.js';

@Injectable()
export class LibraryRepository {
  constructor(private readonly manager: EntityManager) {}

  get(): Promise<Library> {
    return this.manager.createQueryBuilder(Library, 'library').getOneOrFail();
  }

  holdsImages(): Promise<boolean> {
    return this.manager.existsBy(IterationEntity, { imageHash: Not(IsNull()), erased: false });
  }

  /** Notes the sessions that the library came with, which a restore may replace until they change. */
  async markUsed(): Promise<void> {
    await this.manager.query(
      `WITH marked AS (UPDATE library SET is_new = false WHERE is_new RETURNING id)
       INSERT INTO starter_sessions SELECT key, updated_at FROM sessions, marked`,
    );
  }
}
