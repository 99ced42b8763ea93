// Words that no prompt in the session has are dropped as filler. Too many of them mean no match.
import { isDeepStrictEqual } from 'node:util';
import type { Filter, Order } from '../parse/filters.js';
import type { HistoryQuery, Phrase, Query } from '../parse/query.js';
import { classIn, is, isPastAction, hasRole, type Word } from '../parse/word.js';
import { isEnglish } from '../text/dictionary.js';
import {
  anyOf,
  joinedAt,
  patternOf,
  wordsOf,
  type Pattern,
  type QueryWord,
} from '../text/pattern.js';
import { WEAK_SCORE } from '../text/weights.js';
import { alternativesOf } from './alternatives.js';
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
  /** Set when a describing word was dropped. It then counts only if at most half the session matches. */
  tentative?: boolean;
  /** Whether only edits count, as in "the first edit of the fox". */
  isEdit?: boolean;
  /** Set where the iteration is an edit whose own instruction has one of these groups of words. */
  instruction?: QueryWord[][];
}

const MAX_DROPPED_PHRASES = 3;
/**
 * A word that no prompt has is dropped only if the words that prompts do have outweigh it. Next to
 * a known word it is probably an adjective ("the tall tower"), and weighs little. Standing alone it
 * is probably a thing that the session lacks, and weighs more.
 */
const EVIDENCE = { quality: 1, thing: 3, setting: 2, amidFiller: 4 };

const isVague = (word: Word): boolean => hasRole(word, 'vague', 'optional');
const isFilterOrOrder = ({ filter, order }: Phrase): boolean => (filter ?? order) !== undefined;
const isTime = ({ filter }: Phrase): boolean => filter?.kind === 'time';
const isSetting = ({ filter, order }: Phrase): boolean =>
  filter ? !['time', 'shape'].includes(filter.kind) : order !== undefined && order.by !== 'index';
/** In English a quality stands before what it describes, and has no plural, or else a "-ness". */
const isThing = (word: Word, next?: Word): boolean =>
  is(word, 'english') &&
  !is(word, 'done', 'manner', 'request') &&
  !is(next, 'determiner') &&
  (!is(next, 'open') || (isEnglish(`${word.text}s`) && !isEnglish(`${word.text}ness`)));
/** Most Chinese and Japanese words have two characters. */
const sizeOf = (words: Word[]): number =>
  words.reduce((sum, word) => sum + (is(word, 'unspaced') ? word.tokens.length / 2 : 1), 0);

/** The interpretations of a query, the likeliest first. None, if it describes what no prompt has. */
export function interpret(query: Query, vocabulary: Vocabulary): Interpretation[] {
  const each = alternativesOf(query).map((side) => interpretSide(side, vocabulary));
  const sides = each.flatMap((own) => own.slice(0, 1));
  const [first] = sides;
  if (!first || sides.length === 1 || query.history) return each.flat();
  const isSame = (part: keyof Criteria): boolean =>
    sides.every((side) => isDeepStrictEqual(side[part], first[part]));
  if (isSame('filters'))
    return [
      { ...first, sides, pattern: anyOf(sides.map(({ pattern }) => pattern)) },
      ...each.flat(),
    ];
  const groups = sides.map(({ filters }) => filters);
  if (isSame('pattern')) return [{ ...first, filters: [{ kind: 'any', groups }] }];
  // Words on one side and a name on the other: each is tried alone.
  return each.flat().map((side) => ({ ...side, isGuess: true }));
}

function interpretSide(parsed: Query, vocabulary: Vocabulary): Interpretation[] {
  const query = withNames(parsed, vocabulary);
  const interpretations = relaxations(knownPhrases(query, vocabulary)).flatMap((phrases) => [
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
  const asWords = interpretationsOf(
    { ...query, phrases },
    knownPhrases({ ...query, phrases }, vocabulary),
  );
  return preferringPrompt.length > 0
    ? [...asWords, ...interpretations]
    : [...interpretations, ...asWords];
}

/** The phrases, less the words that no prompt has. None, if too many such words describe. */
function knownPhrases(query: Query, vocabulary: Vocabulary): Phrase[] {
  const { phrases, chatty, quoted, words: said } = query;
  const judged = phrases.map((phrase) => {
    const { words, required, negated } = phrase;
    const isKnown = (word: Word, at: number): boolean =>
      [word, joinedAt(words, at), joinedAt(words, at - 1)].some(
        (form) => form && vocabulary.weightOf(form) > (required ? 0 : WEAK_SCORE),
      );
    const known = isFilterOrOrder(phrase) ? words : words.filter(isKnown);
    const unknown = negated ? [] : words.filter((word) => !known.includes(word) && !isVague(word));
    return {
      ...phrase,
      known,
      unknown,
      isInformative: isFilterOrOrder(phrase) || !known.every(isVague),
    };
  });
  const informative = judged.filter(({ isInformative }) => isInformative);
  const hasAside = judged.some(({ required, isInformative }) => !required && !isInformative);
  const hasFiller = chatty || hasAside;
  // In "yesterday's fog series", the unknown thing is as likely the pictures themselves.
  const isPlain = !phrases.some(isFilterOrOrder);
  let [doubt, evidence] = [0, EVIDENCE.setting * phrases.filter(isSetting).length];
  for (const { words, known, unknown, filter, order, required, isInformative, clause } of judged) {
    // A colour is never dropped: if no prompt has "red", no tower is "the red tower".
    if (classIn(unknown, ['colour']) && informative.some((other) => other.clause === clause))
      return [];
    if (filter ?? order) continue;
    evidence += sizeOf(known.filter((word) => !isVague(word) && !is(word, 'colour')));
    for (const word of required || (isInformative && !hasFiller) ? unknown : []) {
      const at = words.indexOf(word);
      const beside = [
        word.gap.length === 0 && words[at - 1],
        // In "the motorbike parked outside", the word after it is no thing.
        words[at + 1]?.gap.length === 0 && !is(words[at + 1], 'done') && words[at + 1],
      ];
      const isQuality =
        (beside.some((other) => other && known.includes(other)) &&
          !(isPlain && isThing(word, said[said.indexOf(word) + 1]))) ||
        is(word, 'unspaced');
      doubt +=
        sizeOf([word]) *
        (isQuality || informative.some((other) => isSetting(other) || other.negated)
          ? EVIDENCE.quality
          : EVIDENCE.thing);
    }
  }
  if (doubt > (quoted ? 0 : evidence * (hasFiller ? EVIDENCE.amidFiller : 1))) return [];

  return judged.flatMap(({ known, unknown, isInformative, ...phrase }) => {
    if (phrase.negated && !isFilterOrOrder(phrase)) {
      // "Without the green car" must not lose its colour, nor "without the dragon" all its words.
      const isNeeded = (word: Word): boolean =>
        is(word, 'colour') || (!isInformative && !isVague(word) && !is(word, 'done'));
      const words = phrase.words.filter((word) => known.includes(word) || isNeeded(word));
      return isInformative || phrase.required ? { ...phrase, words } : [];
    }
    // A date in an unrelated clause is optional: "my aunt rang yesterday".
    const isAside =
      isTime(phrase) &&
      hasAside &&
      informative.filter(({ clause }) => clause === phrase.clause).length === 1;
    const isStray =
      !isInformative &&
      !phrase.required &&
      informative.length > 0 &&
      known.some((word) => hasRole(word, 'vague'));
    const partial = phrase.partial === true || unknown.length > 0 || isStray;
    return isInformative || known.length > 0
      ? {
          ...phrase,
          words: known,
          required: phrase.required && !isAside,
          partial,
          tentative: doubt > 0 && !hasFiller,
        }
      : [];
  });
}

/** All the phrases; then without vague words; then without those that are likeliest to be filler. */
function relaxations(phrases: Phrase[]): Phrase[][] {
  const plain = phrases
    .map((phrase) => ({ ...phrase, words: phrase.words.filter((word) => !isVague(word)) }))
    .filter((phrase) => phrase.words.length > 0 || isFilterOrOrder(phrase));
  const strength = ({ words, filter, partial, negated }: Phrase): number =>
    (filter ? 0.75 : words.length) / (partial || negated ? 2 : 1);
  const loose = plain
    .filter(({ required }) => !required)
    .reverse()
    .sort((one, other) => strength(one) - strength(other));
  const fewer = loose
    .map((_, last) => plain.filter((phrase) => !loose.slice(0, last + 1).includes(phrase)))
    // A day or a count alone is too little to stand for a description.
    .filter((rest) => rest.some((phrase) => !isTime(phrase) && !phrase.order));
  const hasVague = phrases.some(({ words }) => words.some(isVague));
  return [
    phrases,
    ...(hasVague && plain.length > 0 ? [plain] : []),
    ...fewer.slice(-MAX_DROPPED_PHRASES),
  ];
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
  const { history } = query;
  const ordering = orderingOf(phrases, history);
  const used = new Set(
    phrases.flatMap((phrase) =>
      phrase.order && phrase !== ordering && !history ? [] : phrase.words,
    ),
  );
  const passedOver = [
    ...query.phrases.flatMap(({ words }) => words),
    ...query.verbs.filter(isPastAction),
  ]
    .filter((word) => !used.has(word) && !hasRole(word, 'optional'))
    .map(({ text }) => text);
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
    passedOver,
    isGuess,
    tentative: phrases.some(({ tentative }) => tentative),
  };
  if (!history) return criteria.length > 0 || order ? withInstructions(plain, query) : [];

  const isAnchor = (phrase: Phrase): boolean => phrase.anchor && !isTime(phrase) && !phrase.order;
  const named = query.phrases.filter(isAnchor);
  // In "the butterfly, just before I added it" the anchor is what the rest names.
  const isImplied =
    named.length === 0 && history.hasDirection && !history.field && !history.isAltered;
  const anchors = criteria.filter((phrase) => (isImplied ? !isTime(phrase) : isAnchor(phrase)));
  const others = criteria.filter((phrase) => !anchors.includes(phrase));
  if (anchors.length === 0 && !history.field) {
    // "Before I decide" is filler, but "before the giraffe" names what no prompt has.
    if (others.length === 0 || named.some(({ required }) => required)) return [];
    // "The fox before I changed the light" is likeliest the fox before its first change.
    const isPast = query.words.some((word) => is(word, 'anchor') && is(word, 'done', 'edit'));
    const revised = { ...history, event: 'revised', isAltered: false, anchor: plain } as const;
    const guess = { ...plain, isGuess: true };
    return isPast && history.steps < 0 ? [{ ...guess, history: revised }, guess] : [guess];
  }
  const negating = (negated: boolean): Phrase[] =>
    anchors.map((phrase) => ({
      ...phrase,
      negated: isImplied ? negated : negated !== phrase.negated,
    }));
  const anchor = criteriaOf(negating(false));
  const atEvent = {
    ...plain,
    ...criteriaOf(others),
    history: { ...history, anchor },
    isGuess: isGuess || !history.sure,
  };
  const entered = { ...atEvent.history, event: 'entered', byAge: false } as const;
  // If the event is not found, guess from what it implies: "before I added fog" has no fog.
  const lacks = (history.event === 'left') === history.steps >= 0;
  const hasSide = history.event !== 'last' && anchors.length > 0 && (others.length > 0 || !lacks);
  // The words of an edit's instruction tell what it did, where its verb does not.
  const instruction = [wordsOf(anchor.pattern)];
  const isOpen = history.event !== 'last' && history.steps === 0 && !history.addsOrRemoves;
  return [
    atEvent,
    // In "where I tied the hair back", nothing came back.
    ...(history.event === 'returned' ? [{ ...atEvent, history: entered, isGuess: true }] : []),
    ...(isOpen && instruction.flat().length > 0
      ? [{ ...plain, ...criteriaOf(others), instruction, isGuess: true }]
      : []),
    ...(hasSide
      ? [{ ...plain, ...criteriaOf([...others, ...negating(lacks)]), isGuess: true }]
      : []),
  ];
}

/** The interpretation, with those that look for an edit by what its instruction speaks of. */
function withInstructions(plain: Interpretation, { namesEdit }: Query): Interpretation[] {
  const [words, { unwanted }] = [wordsOf(plain.pattern), plain.pattern];
  if (plain.order) return namesEdit ? [{ ...plain, isEdit: true }, plain] : [plain];
  if (namesEdit && unwanted.length === 0) {
    // An instruction that removes the thing has it only as denied.
    const passages = plain.pattern.passages.map((passage) => ({ ...passage, affirmed: false }));
    return [{ ...plain, pattern: { ...plain.pattern, passages }, instruction: [words] }, plain];
  }
  // An edit can remove a thing in words that we do not know, so one that names it is a fair guess.
  const guess = {
    ...plain,
    pattern: patternOf(words, [], true),
    instruction: unwanted,
    isGuess: true,
  };
  return unwanted.length > 0 && words.length > 0 ? [plain, guess] : [plain];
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
