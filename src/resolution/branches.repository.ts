import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { SessionCache } from '../sessions/session-cache.js';
import { Tree } from './tree.js';

const ROW_BYTES = 9;

@Injectable()
export class BranchesRepository {
  private readonly trees = new SessionCache<Tree>(8_000_000, () => 100_000);

  constructor(private readonly db: Database) {}

  treeOf(session: Session): Promise<Tree> {
    return this.trees.get(session, () => this.read(session));
  }

  /** Most iterations follow the one before, so only the others are read, from an index of their own. */
  private async read({ key, iterationCount }: Session): Promise<Tree> {
    const [found] = await this.db.queryPrepared<{ packed: Buffer | null }>(
      `SELECT string_agg(int4send(index) || int4send(coalesce(parent_index, -1)) || boolsend(erased), '') AS packed
       FROM iterations WHERE session_key = $1 AND (erased OR parent_index IS DISTINCT FROM index - 1)`,
      [key],
    );
    const packed = found?.packed ?? Buffer.alloc(0);
    const exceptions = Array.from({ length: packed.length / ROW_BYTES }, (_, row) => ({
      index: packed.readInt32BE(row * ROW_BYTES),
      parentIndex: packed.readInt32BE(row * ROW_BYTES + 4),
      erased: packed[row * ROW_BYTES + 8] === 1,
    }));
    return new Tree(iterationCount, exceptions);
  }
}
