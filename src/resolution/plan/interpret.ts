import { isDeepStrictEqual } from 'node:util';
import type { Filter, Order } from '../parse/filters.js';
import { isFilterOrOrder } from '../parse/phrases.js';
import type { HistoryQuery, Phrase, Query } from '../parse/query.js';
import { hasRole } from '../parse/word.js';
import { anyOf, patternOf, wordsOf, type Pattern, type QueryWord } from '../text/pattern.js';
import { WEAK_SCORE } from '../text/weights.js';
import { alternativesOf } from './alternatives.js';
import { interpretHistory } from './interpret-history.js';
import { knownPhrases, relaxations } from './known-phrases.js';
import { withNames, type Vocabulary } from './names-in-query.js';

/** What an iteration must hold and be. */
export interface Criteria {
  pattern: Pattern;
  filters: Filter[];
}

/** One way to take a query in a session. */
export interface Interpretation extends Criteria {
  order?: Order;
  history?: HistoryQuery & { anchor: Criteria };
  /** The words left out that could have described the picture. */
  passedOver: string[];
  /** Whether it is a guess for some other reason. */
  isGuess: boolean;
  /** Set on the interpretation of an "or": what each side asks for. */
  sides?: Criteria[];
  /** Whether it has loosened a filter that nothing may fit. */
  isLoosened?: boolean;
  /**
   * Set when a describing word was dropped. What is left must still tell pictures apart, so it may
   * match at most half of the session. An event must then be one that kept its subject.
   */
  tentative?: boolean;
  /** Whether it counts by what cannot be checked: "the last one that worked". */
  hasCondition?: boolean;
  /** Whether only edits count, as in "the first edit of the fox", or only what is no edit. */
  isEdit?: boolean;
  /** Set where the iteration is an edit whose own instruction has one of these groups of words. */
  instruction?: QueryWord[][];
}

/** The interpretations of a query, the likeliest first. None, if it describes what no prompt has. */
export function interpret(query: Query, vocabulary: Vocabulary): Interpretation[] {
  const each = alternativesOf(query).map((side) => interpretSide(side, vocabulary));
  const sides = each.flatMap((own) => own.slice(0, 1));
  const [first] = sides;
  if (!first || sides.length === 1 || query.history) return each.flat();
  const isSame = (part: keyof Criteria): boolean =>
    sides.every((side) => isDeepStrictEqual(side[part], first[part]));
  const patterns = sides.map(({ pattern }) => pattern);
  if (isSame('filters')) return [{ ...first, sides, pattern: anyOf(patterns) }, ...each.flat()];
  const groups = sides.map(({ filters }) => filters);
  if (isSame('pattern')) return [{ ...first, filters: [{ kind: 'any', groups }] }];
  // Words on one side and a name on the other: each is tried alone.
  return each.flat().map((side) => ({ ...side, isGuess: true }));
}

function interpretSide(parsed: Query, vocabulary: Vocabulary): Interpretation[] {
  const query = withSureCounts(withNames(parsed, vocabulary), vocabulary);
  const interpretations = relaxations(knownPhrases(query, vocabulary), query).flatMap((phrases) => [
    ...interpretationsOf(query, phrases),
    ...loosened(query, phrases),
  ]);

  const literalWords = parsed.history?.asWords ?? [];
  if (literalWords.length > 0 && !parsed.phrases.some(isFilterOrOrder))
    interpretations.unshift({
      pattern: patternOf(literalWords, [], true),
      filters: [],
      passedOver: [],
      isGuess: false,
    });

  // The words of a filter or an order may be a prompt's: "a portrait", "the last supper".
  const filtersAndOrders = parsed.phrases.filter(
    (phrase) => isFilterOrOrder(phrase) && phrase.words.length > 0,
  );
  const preferringPrompt = filtersAndOrders.filter(({ prefersPrompt }) => prefersPrompt);
  const triedAsText =
    preferringPrompt.length > 0 ? preferringPrompt : filtersAndOrders.filter(({ order }) => !order);
  const words = triedAsText.flatMap((phrase) => phrase.words);
  if (words.length === 0 || words.some((word) => vocabulary.weightOf(word) <= WEAK_SCORE))
    return interpretations;
  const phrases = query.phrases.map((phrase) =>
    phrase.words.some((word) => words.includes(word))
      ? { ...phrase, filter: undefined, order: undefined, required: true }
      : phrase,
  );
  const asText = { ...query, phrases };
  const asWords = interpretationsOf(asText, knownPhrases(asText, vocabulary));
  return preferringPrompt.length > 0
    ? [...asWords, ...interpretations]
    : [...interpretations, ...asWords];
}

/** "The last dragon" can only be a count if no prompt has "last". */
function withSureCounts(query: Query, vocabulary: Vocabulary): Query {
  const phrases = query.phrases.map((phrase) =>
    phrase.order?.by === 'index' && phrase.words.every((word) => vocabulary.weightOf(word) === 0)
      ? { ...phrase, order: { ...phrase.order, sure: true } }
      : phrase,
  );
  return { ...query, phrases };
}

/** The interpretations with what may stand for a verdict or a part of a day that nothing fits. */
function loosened(query: Query, phrases: Phrase[]): Interpretation[] {
  return phrases.flatMap((phrase) =>
    (phrase.instead ?? []).flatMap(({ filter, isGuess }) => {
      const others = phrases.filter((other) => other !== phrase);
      if (!filter && others.every(({ order }) => order)) return [];
      const standIn = { ...phrase, filter, order: undefined, words: isGuess ? [] : phrase.words };
      const found = interpretationsOf(query, filter ? [...others, standIn] : others);
      return found.map((own) => ({ ...own, isGuess: own.isGuess || isGuess, isLoosened: isGuess }));
    }),
  );
}

function interpretationsOf(query: Query, phrases: Phrase[]): Interpretation[] {
  const { history, unapplied } = query;
  const ordering = orderingOf(phrases, history);
  const used = new Set(
    phrases.flatMap((phrase) =>
      phrase.order && phrase !== ordering && !history ? [] : phrase.words,
    ),
  );
  const passedOver = [
    ...query.phrases.flatMap(({ words }) => words).filter((word) => !hasRole(word, 'optional')),
    ...unapplied,
  ].filter((word) => !used.has(word));
  const unchecked = [...passedOver, ...phrases.flatMap((own) => (own.partial ? own.words : []))];
  const afterCount = query.words.slice(query.words.findIndex((word) => word.order));
  // "Not the latest" is any from the second newest on.
  const order =
    ordering?.negated && ordering.order?.by === 'index'
      ? { ...ordering.order, skip: 1, open: true, sure: false }
      : ordering?.order;
  const isGuess = phrases.some(({ partial }) => partial) || order?.sure === false;
  const hasFillerWords =
    query.hasFillerWords || passedOver.length > 0 || phrases.some(isFilterOrOrder);
  const criteriaOf = (some: Phrase[]): Criteria => {
    const textual = some.filter(({ filter }) => !filter);
    const wanted = textual.flatMap(({ negated, words }) => (negated ? [] : words));
    const unwanted = textual.flatMap(({ negated, words }) => (negated ? [words] : []));
    const filters = some.flatMap(({ filter, negated }) => (filter ? { ...filter, negated } : []));
    return { pattern: patternOf(wanted, unwanted, hasFillerWords), filters };
  };
  const criteria = phrases.filter(
    (phrase) => !phrase.order && (phrase.filter ?? phrase.words.length > 0),
  );
  const plain = {
    ...criteriaOf(criteria),
    order,
    passedOver: passedOver.map(({ text }) => text),
    isGuess,
    hasCondition: unchecked.some((word) => afterCount.includes(word)),
    tentative: phrases.some(({ tentative }) => tentative),
  };
  if (history) return interpretHistory({ ...query, history }, criteria, plain, criteriaOf);
  return criteria.length > 0 || order ? withInstructions(plain, query) : [];
}

/** The interpretation, with those that look for an edit by what its instruction speaks of. */
function withInstructions(plain: Interpretation, query: Query): Interpretation[] {
  const [words, { unwanted }, { namesEdit }] = [wordsOf(plain.pattern), plain.pattern, query];
  if (plain.order) return namesEdit ? [{ ...plain, isEdit: true }, plain] : [plain];
  if (namesEdit && unwanted.length === 0) {
    // An instruction that removes the thing has it only as denied.
    const passages = plain.pattern.passages.map((passage) => ({ ...passage, affirmed: false }));
    return [{ ...plain, pattern: { ...plain.pattern, passages }, instruction: [words] }, plain];
  }
  // What is "gone" was there once, so the edit that took it away is meant.
  const isGone = query.words.some((word) => hasRole(word, 'trailingNegation'));
  const removal = isGone && unwanted.length > 0 ? [{ ...plain, instruction: unwanted }] : [];
  // An edit can remove a thing in words that we do not know, so one that names it is a fair guess.
  const guess = {
    ...plain,
    pattern: patternOf(words, [], true),
    instruction: unwanted,
    isGuess: true,
  };
  return [...removal, plain, ...(unwanted.length > 0 && words.length > 0 ? [guess] : [])];
}

/** The order to follow, of those that were said. In "the last one before I added fog", "last" is not one. */
function orderingOf(phrases: Phrase[], history?: HistoryQuery): Phrase | undefined {
  return (
    phrases.find(({ order, negated }) => order && order.by !== 'index' && !negated) ??
    phrases.find(
      ({ order, negated, anchor }) =>
        order?.by === 'index' && (anchor || !history) && !(negated && order.skip > 0),
    )
  );
}
