import { groupBy } from '../../common/group-by.js';
import {
  iterationId,
  type IndexedPrompt,
  type IterationKey,
  type Posting,
  type PromptIndex,
} from './prompt-index.js';
import { keyOfLookup, type Lookup, type LookupAnswer } from './vocabulary.js';

/** A long scan keeps no more rows than this. */
const MAX_ENTRIES = 500;

/** Reads only what it has not read before. `read` answers in the order that it is asked. */
function memoized<Item, Value>(): (
  items: Item[],
  keyOf: (item: Item) => string,
  read: (items: Item[]) => Promise<Value[]>,
) => Promise<(Value | undefined)[]> {
  const kept = new Map<string, Value | undefined>();
  return async (items, keyOf, read) => {
    const missing = items.filter((item) => !kept.has(keyOf(item)));
    const values = missing.length > 0 ? await read(missing) : [];
    const fresh = new Map(missing.map((item, at) => [keyOf(item), values[at]]));
    for (const [key, value] of fresh) if (kept.size < MAX_ENTRIES) kept.set(key, value);
    return items.map((item) => fresh.get(keyOf(item)) ?? kept.get(keyOf(item)));
  };
}

/** The interpretations of a query ask for much the same. Nothing is refreshed, so it serves one request. */
export function memoizedIndex<Row extends IndexedPrompt>(
  index: PromptIndex<Row>,
): PromptIndex<Row> {
  const words = memoized<Lookup, LookupAnswer>();
  const postings = memoized<string, Posting[]>();
  const rows = memoized<IterationKey, Row | undefined>();
  return {
    ...index,
    words: (lookups) => words(lookups, keyOfLookup, (missing) => index.words(missing)),
    postings: async (terms, limit, before) => {
      if (before) return index.postings(terms, limit, before);
      const read = async (missing: string[]): Promise<Posting[][]> => {
        const byTerm = groupBy(await index.postings(missing, limit), ({ term }) => term);
        return missing.map((term) => byTerm.get(term) ?? []);
      };
      return (await postings(terms, (term) => `${limit} ${term}`, read)).flatMap(
        (own) => own ?? [],
      );
    },
    rows: async (keys) => {
      const read = async (missing: IterationKey[]): Promise<(Row | undefined)[]> => {
        const found = new Map((await index.rows(missing)).map((row) => [iterationId(row), row]));
        return missing.map((place) => found.get(iterationId(place)));
      };
      return (await rows(keys, iterationId, read)).flatMap((row) => row ?? []);
    },
  };
}
