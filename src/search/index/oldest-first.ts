import { MAX_WINDOW } from './block-reader.js';
import {
  BLOCK_SIZE,
  isOlder,
  newestBlockFirst,
  type IndexedPrompt,
  type IterationKey,
  type Posting,
  type PostingKey,
  type PromptIndex,
} from './prompt-index.js';

const LAST_BLOCK = MAX_WINDOW - 1;

/** The same iteration counted from the other end. Doing it twice gives the key back. */
export function mirror<At extends IterationKey>(place: At): At {
  return { ...place, index: MAX_WINDOW * BLOCK_SIZE - 1 - place.index };
}

/** A session's index with every index mirrored, so that what ranks the newest first ranks the oldest. */
export function oldestFirst<Row extends IndexedPrompt>(index: PromptIndex<Row>): PromptIndex<Row> {
  return {
    ...index,
    newestWithTerms: undefined,
    rows: async (keys) => (await index.rows(keys.map(mirror))).map(mirror),
    postingsAt: async (keys) =>
      (await index.postingsAt(keys.map(withBlockMirrored)))
        .map(withBlockMirrored)
        .map(withBitsReversed),
    postings: async (terms, limit, before) => {
      const counts = new Map<string, number>();
      return (await index.postings(terms, MAX_WINDOW))
        .map(withBlockMirrored)
        .filter((posting) => !before || isOlder(posting, before))
        .sort(newestBlockFirst)
        .filter(
          ({ term }) => (counts.set(term, (counts.get(term) ?? 0) + 1).get(term) ?? 0) <= limit,
        )
        .map(withBitsReversed);
    },
  };
}

function withBlockMirrored<Key extends PostingKey>(key: Key): Key {
  return { ...key, block: LAST_BLOCK - key.block };
}

const REVERSED_DIGITS = '084c2a6e195d3b7f';

function withBitsReversed(posting: Posting): Posting {
  const hex = posting.bits.toString(16).padStart(BLOCK_SIZE / 4, '0');
  let reversed = '0x';
  for (let at = hex.length - 1; at >= 0; at--) {
    reversed += REVERSED_DIGITS.charAt(parseInt(hex.charAt(at), 16));
  }
  return { ...posting, bits: BigInt(reversed) };
}
