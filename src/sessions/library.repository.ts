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

  async markUsed(): Promise<void> {
    await this.manager.update(Library, { isNew: true }, { isNew: false });
  }
}
