import { boundsInBlock, ceilingOf, neededTerms, type Bounds } from './bounds.js';
import {
  isOlder,
  newestBlockFirst,
  type Block,
  type IndexedPrompt,
  type Posting,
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
export const LARGEST_WINDOW = 2048;

/** Up to this many pair terms come with the words, as a second query would cost more than they do. */
const FEW_PAIR_TERMS = 6;
/** Up to this many prompts are quicker to score than to tell apart by their pairs. */
const FEW_CANDIDATES = 100;

/** Reads the postings that some bounds need, from the newest block back, in growing windows. */
export class BlockReader {
  /** The most that an iteration in a block not yet read can score. */
  ceiling: number;
  /** The terms that may have postings in those blocks. */
  private open: string[];
  private oldestRead?: Block;
  private window = FIRST_WINDOW;

  constructor(
    private readonly index: PromptIndex<IndexedPrompt>,
    private readonly bounds: Bounds,
  ) {
    this.open = neededTerms(bounds);
    this.ceiling = ceilingOf(bounds, new Set(this.open));
  }

  async read(): Promise<Group[]> {
    const pairs = this.open.filter(isPairTerm);
    let assumed = new Set(pairs.length > FEW_PAIR_TERMS ? pairs : []);
    let postings = await this.postings(this.open.filter((term) => !assumed.has(term)));
    let groups = this.groupsOf(postings, assumed);
    if (assumed.size > 0 && areMany(groups)) {
      assumed = new Set();
      postings = [...postings, ...(await this.postings(pairs))];
      groups = this.groupsOf(postings, assumed);
    }

    const cutOff = lastOfFullTerms(postings, this.window);
    const [frontier] = cutOff;
    const unfinished = [...cutOff, ...postings.filter((posting) => isOlder(posting, frontier))];
    this.open = frontier ? [...new Set([...assumed, ...unfinished.map(({ term }) => term)])] : [];
    this.ceiling = ceilingOf(this.bounds, new Set(this.open));
    this.oldestRead = frontier;
    this.window = Math.min(LARGEST_WINDOW, this.window * 4);
    return groups;
  }

  private postings(terms: string[]): Promise<Posting[]> {
    return this.index.postings(terms, this.window, this.oldestRead);
  }

  /** Only down to the newest cut is every term known, so older postings wait for the next read. */
  private groupsOf(postings: Posting[], assumed: Set<string>): Group[] {
    const [frontier] = lastOfFullTerms(postings, this.window);
    const blocks = byBlock(postings.filter((posting) => !isOlder(posting, frontier)));
    return [...blocks.values()].flatMap(({ bitmaps, sessionKey, block }) => {
      const having = (term: string): bigint =>
        assumed.has(term) ? -1n : (bitmaps.get(term) ?? 0n);
      return Array.from(boundsInBlock(this.bounds, having), ([bound, bits]) => ({
        sessionKey,
        block,
        bound,
        bits,
      }));
    });
  }
}

export function keyOfBlock({ sessionKey, block }: Block): string {
  return `${sessionKey}:${block}`;
}

export function byBlock(
  postings: Posting[],
): Map<string, Block & { bitmaps: Map<string, bigint> }> {
  const blocks = new Map<string, Block & { bitmaps: Map<string, bigint> }>();
  for (const posting of postings) {
    const { sessionKey, block } = posting;
    const entry = blocks.get(keyOfBlock(posting)) ?? {
      sessionKey,
      block,
      bitmaps: new Map<string, bigint>(),
    };
    blocks.set(keyOfBlock(posting), entry);
    entry.bitmaps.set(posting.term, posting.bits);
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

function areMany(groups: Group[]): boolean {
  let count = 0;
  for (let { bits } of groups) {
    for (; bits !== 0n; bits &= bits - 1n) if (++count > FEW_CANDIDATES) return true;
  }
  return false;
}
