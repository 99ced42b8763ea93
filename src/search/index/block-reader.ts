import {
  boundsInBlock,
  ceilingOf,
  EVERY_BIT,
  neededTerms,
  decidingTerms,
  type Bounds,
  type BitmapLookup,
} from './bounds.js';
import {
  isOlder,
  newestBlockFirst,
  type Block,
  type IndexedPrompt,
  type Posting,
  type PostingKey,
  type PromptIndex,
} from './prompt-index.js';
import { isPairTerm } from './terms.js';

/** The iterations of one block that can score `bound` at most. */
export interface Group extends Block {
  bound: number;
  bits: bigint;
}

/** Enough blocks for a session of 131,072 in one query. */
const FIRST_WINDOW = 32;
/** Each posting of a lone term is at least one match, so a few are enough. */
const FIRST_WINDOW_OF_ONE_TERM = 6;
export const MAX_WINDOW = 2048;

/** Up to this many prompts are quicker to score than to tell apart by their pairs. */
const FEW_CANDIDATES = 24;

interface BlockPostings extends Block {
  bitmaps: Map<string, bigint>;
}

/**
 * Reads the postings that some bounds need, from the newest block back, in growing windows. Nearly
 * every block has every pair term, so those are read only where they can change a bound.
 */
export class BlockReader {
  /** The most that an iteration in a block not yet read can score. */
  ceiling: number;
  /** The terms, pairs aside, that may have postings in those blocks. */
  private open: string[];
  private readonly pairs: Set<string>;
  private oldestRead?: Block;
  private window: number;

  constructor(
    private readonly index: PromptIndex<IndexedPrompt>,
    private readonly bounds: Bounds,
  ) {
    const terms = neededTerms(bounds);
    this.open = terms.filter((term) => !isPairTerm(term));
    this.pairs = new Set(terms.filter(isPairTerm));
    this.ceiling = ceilingOf(bounds, new Set(terms));
    this.window = terms.length === 1 ? FIRST_WINDOW_OF_ONE_TERM : FIRST_WINDOW;
  }

  async read(): Promise<Group[]> {
    const postings = await this.index.postings(this.open, this.window, this.oldestRead);
    // Only down to the newest cut is every term known, so older postings wait for the next read.
    const cutOff = lastOfFullTerms(postings, this.window);
    const [frontier] = cutOff;
    const unfinished = [...cutOff, ...postings.filter((posting) => isOlder(posting, frontier))];
    this.open = [...new Set(unfinished.map(({ term }) => term))];
    this.ceiling = frontier ? ceilingOf(this.bounds, new Set([...this.open, ...this.pairs])) : 0;
    this.oldestRead = frontier;
    this.window = Math.min(MAX_WINDOW, this.window * 4);
    return this.groupsOf(postings.filter((posting) => !isOlder(posting, frontier)));
  }

  private async groupsOf(postings: Posting[]): Promise<Group[]> {
    const blocks = [...byBlock(postings).values()]
      .map((block) => ({ ...block, groups: this.groupsIn(block, this.assumingPairs(block)) }))
      .filter(({ groups }) => groups.length > 0);
    const rough = blocks.flatMap(({ groups }) => groups);
    if (this.pairs.size === 0 || !hasMoreBitsThan(rough, FEW_CANDIDATES)) return rough;

    const wanted = blocks.map((block) => this.pairsWorthReading(block, block.groups));
    const pairs = byBlock(await this.index.postingsAt(wanted.flat()));
    return blocks.flatMap((block, at) => {
      if (wanted[at]?.length === 0) return block.groups;
      const more = pairs.get(keyOfBlock(block))?.bitmaps;
      return this.groupsIn(block, (term) => block.bitmaps.get(term) ?? more?.get(term) ?? 0n);
    });
  }

  /** A posting costs about as much to read as a prompt. */
  private pairsWorthReading(postings: BlockPostings, groups: Group[]): PostingKey[] {
    const { sessionKey, block } = postings;
    const candidates = groups.reduce((union, { bits }) => union | bits, 0n);
    const terms = decidingTerms(this.bounds, this.assumingPairs(postings), candidates);
    const pairs = terms.filter((term) => this.pairs.has(term));
    return hasMoreBitsThan(groups, pairs.length)
      ? pairs.map((term) => ({ term, sessionKey, block }))
      : [];
  }

  private assumingPairs({ bitmaps }: BlockPostings): BitmapLookup {
    return (term) => bitmaps.get(term) ?? (this.pairs.has(term) ? EVERY_BIT : 0n);
  }

  private groupsIn({ sessionKey, block }: Block, bitmapOf: BitmapLookup): Group[] {
    const byBound = boundsInBlock(this.bounds, bitmapOf);
    return Array.from(byBound, ([bound, bits]) => ({ sessionKey, block, bound, bits }));
  }
}

export function keyOfBlock({ sessionKey, block }: Block): string {
  return `${sessionKey}:${block}`;
}

export function byBlock(postings: Posting[]): Map<string, BlockPostings> {
  const blocks = new Map<string, BlockPostings>();
  for (const { term, sessionKey, block, bits } of postings) {
    const key = keyOfBlock({ sessionKey, block });
    const entry = blocks.get(key) ?? { sessionKey, block, bitmaps: new Map<string, bigint>() };
    blocks.set(key, entry);
    entry.bitmaps.set(term, bits);
  }
  return blocks;
}

/** The oldest posting of each term that filled the window, and so may have more; newest first. */
function lastOfFullTerms(postings: Posting[], window: number): Posting[] {
  const counts = new Map<string, number>();
  return postings.toSorted(newestBlockFirst).filter(({ term }) => {
    counts.set(term, (counts.get(term) ?? 0) + 1);
    return counts.get(term) === window;
  });
}

function hasMoreBitsThan(groups: Group[], most: number): boolean {
  let count = 0;
  for (let { bits } of groups) {
    for (; bits !== 0n; bits &= bits - 1n) if (++count > most) return true;
  }
  return false;
}
