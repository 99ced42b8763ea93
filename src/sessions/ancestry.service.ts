import { Injectable } from '@nestjs/common';
import type { Session } from './entities/session.entity.js';
import type { Iteration } from './iteration.js';
import { IterationsRepository, type ParentLink } from './iterations.repository.js';
import { IterationsService } from './iterations.service.js';

/** Follows parents. An erased iteration keeps its own, so an erasure cuts no ancestry. */
@Injectable()
export class AncestryService {
  constructor(
    private readonly repository: IterationsRepository,
    private readonly iterations: IterationsService,
  ) {}

  /** By each child's index: its parent, or if that is erased its nearest ancestor that is not. */
  async findParents(
    session: Session,
    children: readonly Iteration[],
  ): Promise<Map<number, Iteration>> {
    const known = new Map(children.map((child) => [child.index, child]));
    const parents = children.flatMap(({ parentIndex }) => parentIndex ?? []);
    const nearest = await this.nearestLive(
      session,
      parents.filter((index) => !known.has(index)),
    );
    const unread = [...nearest.values()].filter((index) => !known.has(index));
    for (const [index, parent] of await this.iterations.findMany(session, unread)) {
      known.set(index, parent);
    }
    return new Map(
      children.flatMap(({ index, parentIndex }) => {
        const parent = parentIndex !== null && known.get(nearest.get(parentIndex) ?? parentIndex);
        return parent ? [[index, parent]] : [];
      }),
    );
  }

  /** For each index: itself if it is not erased, or else its nearest ancestor that is not, if any. */
  async nearestLive(session: Session, indices: number[]): Promise<Map<number, number>> {
    const nearest = new Map<number, number>();
    for (const { index, parentIndex, erased } of await this.loadLinks(session, indices, true)) {
      const live = erased ? nearest.get(parentIndex ?? -1) : index;
      if (live !== undefined) nearest.set(index, live);
    }
    return new Map([...nearest].filter(([index]) => indices.includes(index)));
  }

  /**
   * True if the newest iterations were erased or moved, which made an earlier one current. That
   * looks like a rollback, but nobody chose it.
   */
  async isCurrentByErasure(session: Session): Promise<boolean> {
    const lastIndex = session.iterationCount - 1;
    if (session.currentIndex === null || session.currentIndex === lastIndex) return false;
    const [live, erasedChild] = await this.loadLinks(session, [lastIndex], true);
    return live?.index === session.currentIndex && erasedChild?.parentBy !== 'given';
  }

  /** For each of these iterations, its nearest ancestor that is also one of them, if any is. */
  async nearestAmong(session: Session, indices: number[]): Promise<Map<number, number>> {
    const members = new Set(indices);
    const nearest = new Map<number, number>();
    for (const { index, parentIndex } of await this.loadLinks(session, indices, false)) {
      if (parentIndex === null) continue;
      const member = members.has(parentIndex) ? parentIndex : nearest.get(parentIndex);
      if (member !== undefined) nearest.set(index, member);
    }
    return nearest;
  }

  /** The links upwards from these iterations, parents first. It takes short queries. */
  private async loadLinks(
    session: Session,
    from: number[],
    untilLive: boolean,
  ): Promise<ParentLink[]> {
    const links = new Map<number, ParentLink>();
    // A search among these iterations can stop at the lowest of them.
    const lowest = untilLive ? 0 : Math.min(...from);
    for (let pending = [...new Set(from)]; pending.length > 0;) {
      const found = await this.repository.findParentLinks(session.key, pending, untilLive);
      const unseen = found.filter(({ index }) => !links.has(index));
      if (unseen.length === 0) break;
      for (const link of unseen) links.set(link.index, link);
      const parents = unseen.flatMap((link) =>
        untilLive && !link.erased ? [] : (link.parentIndex ?? []),
      );
      pending = [...new Set([...pending, ...parents])].filter(
        (index) => index >= lowest && !links.has(index),
      );
    }
    return [...links.values()].sort((a, b) => a.index - b.index);
  }
}
