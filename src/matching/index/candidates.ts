import { SCORE_STEPS } from '../weights.js';
import { boundsInBlock, ceilingOf, termsIn, type Bounds } from './bounds.js';
import {
  BLOCK_SIZE,
  bitOf,
  blockOf,
  newestBlockFirst,
  type Block,
  type IndexedPrompt,
  type Place,
  type Posting,
  type PromptIndex,
} from './prompt-index.js';

/** A position in the order of results: the best first, and of equals the newest. */
export interface Rank extends Place {
  score: number;
}

export function bestFirst(one: Rank, other: Rank): number {
  return other.score - one.score || other.sessionKey - one.sessionKey || other.index - one.index;
}

/** The iterations of one block that can score `bound` at most. */
interface Group extends Block {
  bound: number;
  bits: bigint;
}

/** Enough blocks for a session of 131,072 in one query. */
const FIRST_WINDOW = 32;
const LARGEST_WINDOW = 2048;

/** The iterations that may match, in order of the most they can score, read as they are needed. */
export class Candidates {
  /** The most that an iteration in a block not yet read can score. */
  unreadCeiling: number;
  private groups: Group[] = [];
  private openTerms: string[];
  private oldestRead?: Block;
  private window = FIRST_WINDOW;

  constructor(
    private readonly index: PromptIndex<IndexedPrompt>,
    private readonly bounds: Bounds,
    private readonly after?: Rank,
  ) {
    this.openTerms = termsIn(bounds);
    this.unreadCeiling = this.ceiling();
  }

  /** The best of those read so far, with its bound for a score. */
  peek(): Rank | undefined {
    const [group] = this.groups;
    if (!group) return undefined;
    const index = group.block * BLOCK_SIZE + highestBit(group.bits);
    return { score: group.bound, sessionKey: group.sessionKey, index };
  }

  take(count: number, floor: number): Place[] {
    const places: Place[] = [];
    for (
      let next = this.peek();
      next && next.score >= floor && places.length < count;
      next = this.peek()
    ) {
      places.push(next);
      const [group] = this.groups;
      if (group && (group.bits ^= bitOf(next.index)) === 0n) this.groups.shift();
    }
    return places;
  }

  /** Drops, from the blocks read so far, the iterations that have one of these terms. */
  async drop(terms: string[]): Promise<void> {
    const blocks = byBlock(await this.index.postings(terms, LARGEST_WINDOW));
    for (const group of this.groups) {
      for (const bits of blocks.get(keyOf(group))?.bitmaps.values() ?? []) group.bits &= ~bits;
    }
    this.groups = this.groups.filter(({ bits }) => bits !== 0n);
  }

  async readOlderBlocks(): Promise<void> {
    const postings = await this.index.postings(this.openTerms, this.window, this.oldestRead);
    const cutOff = lastOfFullTerms(postings, this.window);
    // Only down to the newest cut is every term known.
    const [frontier] = cutOff.toSorted(newestBlockFirst);
    const isKnown = (block: Block): boolean => !frontier || newestBlockFirst(block, frontier) <= 0;

    for (const { bitmaps, ...block } of byBlock(postings.filter(isKnown)).values()) {
      for (const [bound, bits] of boundsInBlock(this.bounds, bitmaps)) {
        this.groups.push(...this.pastCursor({ ...block, bound, bits }));
      }
    }
    this.groups = merged(this.groups);
    const unfinished = [...cutOff, ...postings.filter((posting) => !isKnown(posting))];
    this.openTerms = [...new Set(unfinished.map(({ term }) => term))];
    this.oldestRead = frontier;
    this.window = Math.min(LARGEST_WINDOW, this.window * 4);
    this.unreadCeiling = this.ceiling();
  }

  private ceiling(): number {
    return Math.min(ceilingOf(this.bounds, new Set(this.openTerms)), this.after?.score ?? 1);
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

function keyOf({ sessionKey, block }: Block): string {
  return `${sessionKey}:${block}`;
}

function byBlock(postings: Posting[]): Map<string, Block & { bitmaps: Map<string, bigint> }> {
  const blocks = new Map<string, Block & { bitmaps: Map<string, bigint> }>();
  for (const { term, bits, ...block } of postings) {
    const entry = blocks.get(keyOf(block)) ?? { ...block, bitmaps: new Map<string, bigint>() };
    blocks.set(keyOf(block), entry);
    entry.bitmaps.set(term, bits);
  }
  return blocks;
}

/** The oldest posting of each term that filled the window, and so may have more. */
function lastOfFullTerms(postings: Posting[], window: number): Posting[] {
  const counts = new Map<string, number>();
  return postings.toSorted(newestBlockFirst).filter(({ term }) => {
    counts.set(term, (counts.get(term) ?? 0) + 1);
    return counts.get(term) === window;
  });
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
