import type { Filter, Order } from '../matching/filters.js';
import { inAnyForm, piecesOf, type Passage, type Pattern } from '../matching/pattern.js';
import type { Query } from '../matching/query.js';
import { interpret, type Interpretation } from './interpret/interpret.js';
import type { SearchScope, IndexReader } from './index-reader.js';
import { hasMatch } from './index/matches.js';

/** An interpretation of a query, with the iterations that pass its filters. */
export interface SearchAttempt {
  interpretation: Interpretation;
  index: SearchScope;
  /** Whether it looks only for the text as it stands. */
  literal: boolean;
}

/**
 * Step 2 of 3: runs a query's interpretations, the likeliest first. The caller stops at the first that has
 * a match, so most references never need the session's vocabulary.
 */
export async function* runQuery(
  query: Query,
  reader: IndexReader,
  among: SearchScope,
): AsyncGenerator<SearchAttempt, void> {
  const literally = (passages: Passage[]): SearchAttempt => {
    const pattern = { passages, wordSets: [], unwanted: [] };
    const interpretation = { pattern, filters: [], passedOver: [], isGuess: false };
    return { interpretation, index: among, literal: true };
  };
  yield literally(query.passages);
  if (query.fault) throw query.fault;

  for (const interpretation of interpret(query, await reader.vocabularyOf(query))) {
    const filtered = await reader.where(
      interpretation.history
        ? interpretation.filters.filter(({ kind }) => kind !== 'time')
        : interpretation.filters,
      among,
    );
    const { order, pattern } = interpretation;
    const index =
      order && order.by !== 'index' ? await atExtreme(reader, filtered, pattern, order) : filtered;
    if (index) yield { interpretation, index, literal: false };
  }
  // A piece of a word is the last resort: "mount" in "mountains".
  yield literally(piecesOf(query.passages));
}

/** Whether the first run has looked for all of a pattern's passages already. */
export function hasOnlyPassagesOf({ passages }: Pattern, query: Query): boolean {
  const tried = query.passages.map(({ tokens }) => tokens.join(' '));
  return passages.every(({ tokens }) => tried.includes(tokens.join(' ')));
}

/** The matches with the highest value of a setting, or the lowest, found by halving its values. */
async function atExtreme(
  reader: IndexReader,
  index: SearchScope,
  pattern: Pattern,
  { by: field, from }: Exclude<Order, { by: 'index' }>,
): Promise<SearchScope | undefined> {
  const inUse = await reader.numbersOf(field);
  // What nobody has rated is neither the best nor the worst.
  const values = inUse.filter(
    (value) => field !== 'rating' || (from === 'highest' ? Number(value) > 0 : value !== '0'),
  );
  if (from === 'lowest') values.reverse();
  const reaching = (value = ''): Promise<SearchScope> => {
    const filter: Filter = {
      kind: 'number',
      field,
      comparison: from === 'highest' ? '>=' : '<=',
      value,
    };
    const unrated: Filter = { ...filter, comparison: '=', value: '0', negated: true };
    return reader.where(field === 'rating' ? [filter, unrated] : [filter], index);
  };
  let found: SearchScope | undefined;
  // The very highest is tried first, as most such references have nothing else to meet.
  for (
    let low = 0, high = values.length - 1, at = high;
    low <= high;
    at = Math.ceil((low + high) / 2)
  ) {
    const narrow = await reaching(values[at]);
    if (await hasMatch(narrow, inAnyForm(pattern))) [found, low] = [narrow, at + 1];
    else high = at - 1;
  }
  return found;
}
