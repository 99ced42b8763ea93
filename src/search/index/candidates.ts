import { SCORE_STEPS } from '../../matching/weights.js';
import { BlockReader, byBlock, keyOfBlock, MAX_WINDOW, type Group } from './block-reader.js';
import type { Bounds } from './bounds.js';
import {
  BLOCK_SIZE,
  bitOf,
  blockOf,
  newestBlockFirst,
  type IndexedPrompt,
  type IterationKey,
  type PromptIndex,
} from './prompt-index.js';

/** A position in the order of results: the best first, and of equals the newest. */
export interface Rank extends IterationKey {
  score: number;
}

export function bestFirst(one: Rank, other: Rank): number {
  return other.score - one.score || other.sessionKey - one.sessionKey || other.index - one.index;
}

/** The iterations that may match, in order of the most they can score, read as they are needed. */
export class Candidates {
  private readonly reader: BlockReader;
  private groups: Group[] = [];

  constructor(
    private readonly index: PromptIndex<IndexedPrompt>,
    bounds: Bounds,
    private readonly after?: Rank,
  ) {
    this.reader = new BlockReader(index, bounds);
  }

  /** The most that an iteration in a block not yet read can score. */
  get unreadCeiling(): number {
    return Math.min(this.reader.ceiling, this.after?.score ?? 1);
  }

  /** The best of those read so far, with its bound for a score. */
  peek(): Rank | undefined {
    const [group] = this.groups;
    if (!group) return undefined;
    const index = group.block * BLOCK_SIZE + highestBit(group.bits);
    return { score: group.bound, sessionKey: group.sessionKey, index };
  }

  take(count: number, floor: number): IterationKey[] {
    const keys: IterationKey[] = [];
    for (
      let next = this.peek();
      next && next.score >= floor && keys.length < count;
      next = this.peek()
    ) {
      keys.push(next);
      const [group] = this.groups;
      if (group && (group.bits ^= bitOf(next.index)) === 0n) this.groups.shift();
    }
    return keys;
  }

  /** Drops, from the blocks read so far, the iterations that have one of these terms. */
  async drop(terms: string[]): Promise<void> {
    const blocks = byBlock(await this.index.postings(terms, MAX_WINDOW));
    for (const group of this.groups) {
      for (const bits of blocks.get(keyOfBlock(group))?.bitmaps.values() ?? []) group.bits &= ~bits;
    }
    this.groups = this.groups.filter(({ bits }) => bits !== 0n);
  }

  async readOlderBlocks(): Promise<void> {
    const groups = await this.reader.read();
    this.groups = merged([...this.groups, ...groups.flatMap((group) => this.pastCursor(group))]);
  }

  /** On a later page, what is newer than the cursor can only come with a lower score. */
  private pastCursor(group: Group): Group[] {
    const { after } = this;
    if (!after || group.bound < after.score) return [group];
    const age = newestBlockFirst(group, blockOf(after));
    const older = age === 0 ? bitOf(after.index) - 1n : age > 0 ? -1n : 0n;
    return [
      { ...group, bound: after.score, bits: group.bits & older },
      { ...group, bound: after.score - 0.5 / SCORE_STEPS, bits: group.bits & ~older },
    ].filter(({ bits }) => bits !== 0n);
  }
}

function highestBit(bits: bigint): number {
  const hex = bits.toString(16);
  return (hex.length - 1) * 4 + 31 - Math.clz32(parseInt(hex.charAt(0), 16));
}

/** In order, with one group for each bound and block. */
function merged(groups: Group[]): Group[] {
  const order = (one: Group, other: Group): number =>
    other.bound - one.bound || newestBlockFirst(one, other);
  const result: Group[] = [];
  for (const group of groups.sort(order)) {
    const last = result.at(-1);
    if (last && order(last, group) === 0) last.bits |= group.bits;
    else result.push(group);
  }
  return result;
}
