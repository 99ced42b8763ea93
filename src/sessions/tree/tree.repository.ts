import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { IterationEntity } from '../entities/iteration.entity.js';
import { type Branch, Tree } from './tree.js';

@Injectable()
export class TreeRepository {
  constructor(private readonly db: Database) {}

  /** Most iterations follow the one before, so only the others are read, from an index of their own. */
  async read(sessionKey: number): Promise<Tree> {
    const [found] = await this.db.queryPrepared<{ branches: Branch[] | null }>(
      `SELECT json_agg(json_build_array(index, parent_index, erased) ORDER BY index) AS branches
       FROM iterations WHERE session_key = $1 AND (erased OR parent_index IS DISTINCT FROM index - 1)`,
      [sessionKey],
    );
    return new Tree(found?.branches ?? []);
  }

  hasGivenParent(sessionKey: number, index: number): Promise<boolean> {
    return this.db.manager.existsBy(IterationEntity, { sessionKey, index, parentBy: 'given' });
  }
}
