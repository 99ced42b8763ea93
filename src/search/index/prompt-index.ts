import type { Condition } from './bounds.js';
import type { Lookup, LookupAnswer } from './vocabulary.js';

/** How many consecutive iterations of a session share one bitmap. */
export const BLOCK_SIZE = 4096;
const FEW_BITS = 16;

export interface IterationKey {
  sessionKey: number;
  index: number;
}

export const iterationId = ({ sessionKey, index }: IterationKey): string =>
  `${sessionKey} ${index}`;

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

export interface IndexedPrompt extends IterationKey {
  prompt: string;
  /** What it is found by, where that is more than its prompt. */
  text?: string | null;
  /** For an edit, the iteration whose picture it goes on from. */
  sourceIndex?: number | null;
}

export function searchTextOf({ prompt, text }: IndexedPrompt): string {
  return text ?? prompt;
}

/** The newest iterations that have some terms. `last` is the oldest one read, if more may follow. */
export interface NewestRows<Row> {
  rows: Row[];
  last?: IterationKey;
}

/** The stored index of one session or of all, as matching needs it. */
export interface PromptIndex<Row extends IndexedPrompt> {
  /** For each term, its newest `limit` postings that are older than `before`. */
  postings(terms: string[], limit: number, before?: Block): Promise<Posting[]>;
  postingsAt(keys: PostingKey[]): Promise<Posting[]>;
  words(lookups: Lookup[]): Promise<LookupAnswer[]>;
  /** The iterations with these keys, less the erased, in any order. */
  rows(keys: IterationKey[]): Promise<Row[]>;
  /** Up to `limit` iterations that have all these terms. A shortcut, which an index may lack. */
  newestWithTerms?: (terms: string[], limit: number) => Promise<NewestRows<Row>>;
  /** What every match must meet. */
  filter?: Condition;
}

export function newestBlockFirst(one: Block, other: Block): number {
  return other.sessionKey - one.sessionKey || other.block - one.block;
}

export function isOlder(block: Block, than?: Block): boolean {
  return than !== undefined && newestBlockFirst(block, than) > 0;
}

export function blockOf({ sessionKey, index }: IterationKey): Block {
  return { sessionKey, block: Math.floor(index / BLOCK_SIZE) };
}

export function bitOf(index: number): bigint {
  return 1n << BigInt(index % BLOCK_SIZE);
}

/** Gathers postings one iteration at a time, so that a caller with long prompts can pause between. */
export class PostingsBuilder {
  private readonly blocks = new Map<number, Map<string, number[]>>();

  constructor(private readonly sessionKey: number) {}

  add(index: number, terms: Iterable<string>): void {
    const { block } = blockOf({ sessionKey: this.sessionKey, index });
    const indicesByTerm = this.blocks.get(block) ?? new Map<string, number[]>();
    this.blocks.set(block, indicesByTerm);
    for (const term of terms) {
      const indices = indicesByTerm.get(term);
      if (indices) indices.push(index);
      else indicesByTerm.set(term, [index]);
    }
  }

  build(): Posting[] {
    const { sessionKey } = this;
    return [...this.blocks].flatMap(([block, indicesByTerm]) =>
      Array.from(indicesByTerm, ([term, indices]) => ({
        term,
        sessionKey,
        block,
        bits: bitsOf(indices),
      })),
    );
  }
}

/** The postings of some iterations, given the terms of each. */
export function postingsOf(
  sessionKey: number,
  termsByIndex: Map<number, Iterable<string>>,
): Posting[] {
  const builder = new PostingsBuilder(sessionKey);
  for (const [index, terms] of termsByIndex) builder.add(index, terms);
  return builder.build();
}

/** Each `|` of a bigint copies all of it, so the bits of many indices are set in bytes. */
function bitsOf(indices: number[]): bigint {
  if (indices.length < FEW_BITS) return indices.reduce((bits, index) => bits | bitOf(index), 0n);
  const bytes = Buffer.alloc(BLOCK_SIZE / 8);
  for (const index of indices) {
    const at = bytes.length - 1 - ((index % BLOCK_SIZE) >> 3);
    bytes[at] = (bytes[at] ?? 0) | (1 << (index % 8));
  }
  return BigInt(`0x${bytes.toString('hex')}`);
}

/** The index of just the iterations that meet a condition, on these postings of terms of its own. */
export function filterByTerms<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  condition: Condition,
  added: Map<string, Posting[]>,
): PromptIndex<Row> {
  return {
    ...index,
    newestWithTerms: undefined,
    filter: { all: [index.filter ?? { all: [] }, condition] },
    postings: async (terms, limit, before) => {
      const stored = terms.filter((term) => !added.has(term));
      const own = terms.flatMap((term) =>
        (added.get(term) ?? [])
          .filter((posting) => !before || isOlder(posting, before))
          .sort(newestBlockFirst)
          .slice(0, limit),
      );
      return [...(await index.postings(stored, limit, before)), ...own];
    },
  };
}

/** The index without the iterations that fail a test of their rows. */
export function filterRows<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
  accepts: (row: Row) => boolean,
): PromptIndex<Row> {
  return {
    ...index,
    newestWithTerms: undefined,
    rows: async (keys) => (await index.rows(keys)).filter(accepts),
  };
}
