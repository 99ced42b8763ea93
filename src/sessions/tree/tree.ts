/** An iteration that is erased, or is not a child of the one before it. */
export type Branch = [index: number, parentIndex: number | null, erased: boolean];

/** The way between two iterations, without the erased ones. */
export interface TreePath {
  /** Their nearest common ancestor, which may be one of the two. */
  ancestor: number | undefined;
  /** From each of the two up to the ancestor, which is left out. */
  chains: [number[], number[]];
  erasedSteps: number;
}

/**
 * The parents of a session's iterations. A parent is always earlier than its child. An erased
 * iteration keeps its place, so it cuts no ancestry, but it is passed over.
 */
export class Tree {
  private readonly parents = new Map<number, number>();
  /** For each erased iteration, the oldest of the erased ones directly above it, or else itself. */
  private readonly oldestErased = new Map<number, number>();

  /** The branches come oldest first. */
  constructor(readonly branches: Branch[]) {
    for (const [index, parentIndex, erased] of branches) {
      this.parents.set(index, parentIndex ?? -1);
      if (erased) this.oldestErased.set(index, this.oldestErased.get(parentIndex ?? -1) ?? index);
    }
  }

  isErased(index: number): boolean {
    return this.oldestErased.has(index);
  }

  /** For an erased iteration: the erased child of its nearest live ancestor, on the way to it. */
  firstErasedStep(index: number): number | undefined {
    return this.oldestErased.get(index);
  }

  /** The iteration itself, or if it is erased its nearest ancestor that is not. */
  nearestLive(index: number): number | undefined {
    const erased = this.oldestErased.get(index);
    const live = erased === undefined ? index : this.above(erased);
    return live < 0 ? undefined : live;
  }

  parentOf(index: number): number | undefined {
    return this.nearestLive(this.above(index));
  }

  /** The ancestor so many steps back, or the descendant so many on, by the oldest child of each. */
  walk(index: number, steps: number, iterationCount: number): number | undefined {
    let at: number | undefined = index;
    for (let left = Math.abs(steps); left > 0 && at !== undefined; left--) {
      at = steps < 0 ? this.parentOf(at) : this.firstChild(at, iterationCount);
    }
    return at;
  }

  /** The iteration that was made so many steps later, or earlier, on whichever branch. */
  stepFrom(index: number, steps: number, iterationCount: number): number | undefined {
    let at = index;
    for (let left = Math.abs(steps); left > 0 && at >= 0 && at < iterationCount; left--) {
      do at += Math.sign(steps);
      while (this.isErased(at));
    }
    return at >= 0 && at < iterationCount ? at : undefined;
  }

  /** For each of these iterations, oldest first, its nearest ancestor among them, if it has one. */
  nearestAmong(indices: number[]): Map<number, number> {
    const [members, nearest] = [new Set(indices), new Map<number, number>()];
    for (let index = indices[0] ?? 0; index <= (indices.at(-1) ?? -1); index++) {
      const parent = this.above(index);
      const member = members.has(parent) ? parent : nearest.get(parent);
      if (member !== undefined) nearest.set(index, member);
    }
    return nearest;
  }

  /** Moves whichever side is at the later iteration to its parent, until they meet. */
  path(first: number, second: number): TreePath {
    const ends: [number, number] = [first, second];
    const chains: TreePath['chains'] = [[], []];
    let erasedSteps = 0;
    while (ends[0] !== ends[1]) {
      const side = ends[0] > ends[1] ? 0 : 1;
      if (this.isErased(ends[side])) erasedSteps++;
      else chains[side].push(ends[side]);
      ends[side] = this.above(ends[side]);
    }
    return { ancestor: this.nearestLive(ends[0]), chains, erasedSteps };
  }

  /** The parent as it is stored, erased or not, and -1 for a root. */
  private above(index: number): number {
    return this.parents.get(index) ?? index - 1;
  }

  private firstChild(index: number, iterationCount: number): number | undefined {
    for (let child = index + 1; child < iterationCount; child++) {
      if (!this.isErased(child) && this.parentOf(child) === index) return child;
    }
    return undefined;
  }
}
