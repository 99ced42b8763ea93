import { Injectable } from '@nestjs/common';
import type { Session } from '../entities/session.entity.js';
import type { Iteration } from '../iterations/iteration.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { SessionCache } from '../session-cache.js';
import type { Tree } from './tree.js';
import { TreeRepository } from './tree.repository.js';

const CACHE_BYTES = 16 * 1024 * 1024;
const BYTES_PER_BRANCH = 150;

@Injectable()
export class AncestryService {
  private readonly trees = new SessionCache<Tree>(
    CACHE_BYTES,
    ({ branches }) => BYTES_PER_BRANCH * branches.length,
  );

  constructor(
    private readonly repository: TreeRepository,
    private readonly iterations: IterationsService,
  ) {}

  /** Not for use inside a write, whose changes must not be cached, as it may yet fail. */
  treeOf(session: Session): Promise<Tree> {
    return this.trees.get(session, () => this.repository.read(session.key));
  }

  /** By each child's index: its parent, or if that is erased its nearest ancestor that is not. */
  async findParents(
    session: Session,
    children: readonly Iteration[],
  ): Promise<Map<number, Iteration>> {
    const known = new Map(children.map((child) => [child.index, child]));
    const load = async (indices: number[]): Promise<void> => {
      const unread = indices.filter((index) => !known.has(index));
      const found = await this.iterations.findMany(session, unread);
      for (const [index, iteration] of found) known.set(index, iteration);
    };
    const parents = children.flatMap(({ parentIndex }) => parentIndex ?? []);
    await load(parents);
    // Few parents are erased, so most pages need no tree.
    const erased = parents.filter((index) => !known.has(index));
    const tree = erased.length > 0 ? await this.treeOf(session) : undefined;
    await load(erased.flatMap((index) => tree?.nearestLive(index) ?? []));
    return new Map(
      children.flatMap(({ index, parentIndex }) => {
        const parent =
          parentIndex !== null && known.get(tree?.nearestLive(parentIndex) ?? parentIndex);
        return parent ? [[index, parent]] : [];
      }),
    );
  }

  /**
   * For an erased iteration: its nearest live ancestor, and whether the user chose to go on from
   * there, by a rollback or by naming the parent.
   */
  async findFallback(
    { key }: Session,
    erasedIndex: number,
  ): Promise<{ index: number; wasChosen: boolean } | undefined> {
    const tree = await this.repository.read(key);
    const [index, step] = [tree.nearestLive(erasedIndex), tree.firstErasedStep(erasedIndex)];
    if (index === undefined || step === undefined) return undefined;
    return { index, wasChosen: await this.repository.hasGivenParent(key, step) };
  }
}
