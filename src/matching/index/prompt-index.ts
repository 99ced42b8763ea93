import type { Lookup, LookupAnswer } from './vocabulary.js';

/** How many consecutive iterations of a session share one bitmap. */
export const BLOCK_SIZE = 4096;

export interface Place {
  sessionKey: number;
  index: number;
}

/** Where the iterations from `block * BLOCK_SIZE` on are. */
export interface Block {
  sessionKey: number;
  block: number;
}

export interface PostingKey extends Block {
  term: string;
}

/** Bit n is set if the block's iteration n has the term. */
export interface Posting extends PostingKey {
  bits: bigint;
}

export interface IndexedPrompt extends Place {
  prompt: string;
}

/** The stored index of one session or of all, as matching needs it. */
export interface PromptIndex<Row extends IndexedPrompt> {
  /** For each term, its newest `limit` postings that are older than `before`. */
  postings(terms: string[], limit: number, before?: Block): Promise<Posting[]>;
  postingsAt(keys: PostingKey[]): Promise<Posting[]>;
  words(lookups: Lookup[]): Promise<LookupAnswer[]>;
  /** The iterations at these places, less the erased, in any order. */
  rows(places: Place[]): Promise<Row[]>;
}

export function newestBlockFirst(one: Block, other: Block): number {
  return other.sessionKey - one.sessionKey || other.block - one.block;
}

export function isOlder(block: Block, than?: Block): boolean {
  return than !== undefined && newestBlockFirst(block, than) > 0;
}

export function blockOf({ sessionKey, index }: Place): Block {
  return { sessionKey, block: Math.floor(index / BLOCK_SIZE) };
}

export function bitOf(index: number): bigint {
  return 1n << BigInt(index % BLOCK_SIZE);
}

/** The postings of some iterations, given the terms of each. */
export function postingsOf(
  sessionKey: number,
  termsByIndex: Map<number, Iterable<string>>,
): Posting[] {
  const blocks = new Map<number, Map<string, bigint>>();
  for (const [index, terms] of termsByIndex) {
    const { block } = blockOf({ sessionKey, index });
    const bitmaps = blocks.get(block) ?? new Map<string, bigint>();
    blocks.set(block, bitmaps);
    const bit = bitOf(index);
    for (const term of terms) bitmaps.set(term, (bitmaps.get(term) ?? 0n) | bit);
  }
  return [...blocks].flatMap(([block, bitmaps]) =>
    Array.from(bitmaps, ([term, bits]) => ({ term, sessionKey, block, bits })),
  );
}

/** The index as if the iterations at these places, at most one a block, also had a term. */
export function withTerm<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  term: string,
  places: Place[],
): PromptIndex<Row> {
  const added = places
    .map((place) => ({ term, ...blockOf(place), bits: bitOf(place.index) }))
    .sort(newestBlockFirst);
  return {
    ...index,
    postings: async (terms, limit, before) => {
      const stored = await index.postings(terms, limit, before);
      const unread = added.filter((posting) => !before || isOlder(posting, before));
      return terms.includes(term) ? [...stored, ...unread.slice(0, limit)] : stored;
    },
  };
}
