import { compareNumbers, isNumber, valuesIn } from '../corpus/settings.js';
import type { Filter, Order } from '../parse/filters.js';
import type { Query } from '../parse/query.js';
import { type Scope, take } from '../rank/scope.js';
import { piecesOf, type Passage, type Pattern } from '../text/pattern.js';
import { interpret, type Interpretation } from './interpret.js';
import { vocabularyOf } from './vocabulary.js';

/** An interpretation of a query, with the iterations that pass its filters. */
export interface Attempt {
  interpretation: Interpretation;
  scope: Scope;
  /** Whether it looks only for the text as it stands. */
  literal: boolean;
}

const VALUES_PER_STEP = 250;

/**
 * The ways to answer a query, the likeliest first. The caller stops at the first that has a match,
 * so most references never need the dictionaries.
 */
export async function* attemptsAt(query: Query, among: Scope): AsyncGenerator<Attempt, void> {
  const literally = (passages: Passage[], isGuess = false): Attempt => {
    const pattern = { passages, wordSets: [], unwanted: [] };
    const interpretation = { pattern, filters: [], passedOver: [], isGuess };
    return { interpretation, scope: among, literal: true };
  };
  yield literally(query.passages);
  if (query.fault) throw query.fault;

  for (const interpretation of interpret(query, await vocabularyOf(query, among))) {
    const { order, pattern, filters, history, isEdit } = interpretation;
    const pictures =
      isEdit === undefined ? among : among.without(({ source }) => !source === isEdit);
    // In a reference by history, a time tells when the event was.
    const filtered = await pictures.where(
      filters.filter(({ kind }) => !history || kind !== 'time'),
    );
    const scope =
      order && order.by !== 'index' ? await atExtreme(filtered, pattern, order) : filtered;
    if (scope) yield { interpretation, scope, literal: false };
  }
  // The last resorts are a piece of a word, "mount" in "mountains", and "rain" in "no rain".
  yield literally(piecesOf(query.passages));
  const [whole] = query.passages;
  if (whole?.affirmed) yield literally([{ ...whole, partial: true, affirmed: false }], true);
}

/** The matches with the highest value of a setting, or the lowest. Each step looks past the last. */
async function atExtreme(
  scope: Scope,
  pattern: Pattern,
  order: Exclude<Order, { by: 'index' }>,
): Promise<Scope | undefined> {
  const { by: field, from, skip = 0 } = order;
  const compared = (comparison: '=' | '<' | '>' | '>=', value: string): Filter => ({
    kind: 'number',
    field,
    comparison,
    value,
  });
  const [past, end] = from === 'highest' ? (['>', -1] as const) : (['<', 0] as const);
  // What nobody has rated is neither the best nor the worst, and a seed of -1 stands for any.
  const unrated = { ...compared('=', '0'), negated: true };
  const rated = from === 'highest' ? compared('>', '0') : unrated;
  const known = await scope.where([field === 'rating' ? rated : compared('>=', '0')]);
  let extreme: string | undefined;
  for (let rest = known; ;) {
    const matches = await take(rest.byAge(pattern, 'newest'), VALUES_PER_STEP);
    const values = matches.flatMap(({ settings }) => valuesIn(settings, field)).filter(isNumber);
    const next = values.sort(compareNumbers).at(end);
    if (next === undefined) break;
    extreme = next;
    rest = await known.where([compared(past, extreme)]);
  }
  if (extreme === undefined) return undefined;
  const found = await scope.where([{ ...compared('=', extreme), negated: skip > 0 }]);
  return skip > 0 ? atExtreme(found, pattern, { ...order, skip: skip - 1 }) : found;
}
