// The session tells which words can describe a picture. The others are talk, or there is no match.
import type { Filter } from './filters.js';
import { joinedAt, patternOf, type Pattern } from './pattern.js';
import type { DescribingWord, History, Order, Phrase, Query } from './query.js';
import { isUnspaced } from './tokens.js';
import { withNames, type Vocabulary } from './vocabulary.js';
import { WEAK_SCORE } from './weights.js';

/** What an iteration must hold and be. */
export interface Criteria {
  pattern: Pattern;
  filters: Filter[];
}

/** One way to take a query in a session. */
export interface Reading extends Criteria {
  order?: Order;
  history?: History & { anchor: Criteria };
  /** The words left out that could have described the picture. */
  passedOver: string[];
  /** Whether it is a guess for some other reason. */
  doubtful: boolean;
}

const MAX_DROPPED_PHRASES = 3;
/** Among this many Chinese characters that a prompt has, one that it lacks is taken for a slip. */
const MIN_CHARACTERS_AROUND_SLIP = 3;

/** The readings of a query, the likeliest first. None, if it describes what no prompt has. */
export function readingsOf(parsed: Query, vocabulary: Vocabulary): Reading[] {
  const query = withNames(parsed, vocabulary);
  const kept = knownPhrases(query, vocabulary);
  const readings = (kept ? relaxations(kept) : []).flatMap((phrases) => readingOf(query, phrases));
  const { order } = parsed;
  const spelled = parsed.phrases.filter(({ filter, words }) => filter && words.length > 0);
  if (spelled.length === 0 && order?.sure !== false) return readings;

  // The words of a filter or an ordinal may be a prompt's: "a portrait", "the last supper".
  const asWords = (which: (phrase: Phrase) => boolean): Reading[] => {
    const phrases = query.phrases.map((phrase) =>
      spelled.includes(phrase) && which(phrase)
        ? { ...phrase, filter: undefined, firm: true }
        : phrase,
    );
    const said = order?.sure === false ? order.said : [];
    const ordinal = { words: said, negated: false, firm: true, anchor: false, clause: 0 };
    const plain = {
      ...query,
      phrases: [ordinal, ...phrases],
      order: said.length > 0 ? undefined : query.order,
    };
    const allKnown = [...said, ...spelled.filter(which).flatMap(({ words }) => words)].every(
      (word) => vocabulary.weightOf(word) > WEAK_SCORE,
    );
    const known = allKnown ? knownPhrases(plain, vocabulary) : undefined;
    return known ? readingOf(plain, known) : [];
  };
  const yields = order?.sure === false || spelled.some((phrase) => phrase.yields);
  return yields
    ? [...asWords((phrase) => phrase.yields === true), ...readings]
    : [...readings, ...asWords(() => true)];
}

/** The phrases, less the words that no prompt has. Undefined if such a word cannot be talk. */
function knownPhrases({ phrases, chatty }: Query, vocabulary: Vocabulary): Phrase[] | undefined {
  const knownIn = ({ words, firm }: Phrase): DescribingWord[] => {
    const isKnown = (word?: Parameters<Vocabulary['weightOf']>[0]): boolean =>
      word !== undefined && vocabulary.weightOf(word) > (firm ? 0 : WEAK_SCORE);
    return words.filter((word, at) =>
      [word, joinedAt(words, at), joinedAt(words, at - 1)].some(isKnown),
    );
  };
  const judged = phrases.map((phrase) => {
    const known = phrase.filter ? phrase.words : knownIn(phrase);
    const unknown = phrase.words.filter((word) => !known.includes(word) && !word.vague);
    const tells = phrase.filter !== undefined || known.some(({ vague }) => !vague);
    return { phrase, known, unknown, tells };
  });
  // Where some of it is plainly talk, the edges of the description are less sure.
  const hasTalk = judged.some(
    ({ phrase, tells }) => !phrase.firm && !tells && phrase.words.length > 0,
  );
  const rambles = chatty || hasTalk;
  const telling = judged.filter(({ tells }) => tells).map(({ phrase }) => phrase);

  const kept: Phrase[] = [];
  for (const { phrase, known, unknown, tells } of judged) {
    const isBeside = telling.some(({ clause }) => clause === phrase.clause);
    const contradicts = isBeside && unknown.some(({ colour }) => colour);
    if (phrase.negated && !phrase.filter) {
      if (tells || phrase.firm)
        kept.push({
          ...phrase,
          words: phrase.words.filter((word) => !word.vague || known.includes(word)),
        });
    } else if (contradicts) {
      return undefined;
    } else if (!tells) {
      if (phrase.firm && unknown.length > 0 && !(rambles && telling.some(({ firm }) => firm)))
        return undefined;
      if (known.length > 0)
        kept.push({
          ...phrase,
          words: known,
          partial: !phrase.firm && telling.length > 0 && known.some(({ optional }) => !optional),
        });
    } else if (
      unknown.length === 0 ||
      isSlip(known, unknown) ||
      endsInVerb(phrase, known, unknown) ||
      (rambles && isMostly(known, unknown))
    ) {
      // A day that is told of something else may be talk too: "my aunt rang yesterday".
      const isAside =
        phrase.filter?.kind === 'time' &&
        hasTalk &&
        telling.every((other) => other === phrase || other.clause !== phrase.clause);
      kept.push({
        ...phrase,
        firm: phrase.firm && !isAside,
        words: known,
        partial: phrase.partial === true || unknown.length > 0,
      });
    } else if (phrase.firm || !(rambles || telling.length > 1)) {
      return undefined;
    }
  }
  return kept;
}

function isMostly(known: DescribingWord[], unknown: DescribingWord[]): boolean {
  return (
    known.filter(({ colour }) => !colour).length * 2 >= unknown.length &&
    known.some(({ colour, vague }) => !colour && !vague)
  );
}

/** In talk, one word more at the end of a well-known phrase is likely to be its verb. */
function endsInVerb(
  { words, firm }: Phrase,
  known: DescribingWord[],
  [last, other]: DescribingWord[],
): boolean {
  return !firm && !other && last === words.at(-1) && last?.gap.length === 0 && known.length > 1;
}

function isSlip(known: DescribingWord[], unknown: DescribingWord[]): boolean {
  const characters = (words: DescribingWord[]): string[] => words.flatMap(({ tokens }) => tokens);
  const [slip, other] = characters(unknown);
  return isUnspaced(slip ?? '') && !other && characters(known).length >= MIN_CHARACTERS_AROUND_SLIP;
}

/** All the phrases; then without vague words; then without those that are likeliest to be talk. */
function relaxations(phrases: Phrase[]): Phrase[][] {
  const plain = phrases
    .map((phrase) => ({ ...phrase, words: phrase.words.filter(({ vague }) => !vague) }))
    .filter(({ words, filter }) => words.length > 0 || filter);
  const hasVague = phrases.some(({ words }) => words.some(({ vague }) => vague));
  const strength = ({ words, filter, partial, negated }: Phrase): number =>
    (filter ? 0.75 : words.length) / (partial || negated ? 2 : 1);
  const loose = plain
    .filter(({ firm }) => !firm)
    .reverse()
    .sort((one, other) => strength(one) - strength(other));
  const counts = [...loose.keys()].map((at) => at + 1).filter((count) => count < plain.length);
  return [
    phrases,
    ...(hasVague && plain.length > 0 ? [plain] : []),
    ...counts
      .slice(-MAX_DROPPED_PHRASES)
      .map((count) => plain.filter((phrase) => !loose.slice(0, count).includes(phrase)))
      // A day alone is too little to stand for a description.
      .filter((rest) => rest.some(({ filter }) => filter?.kind !== 'time')),
  ];
}

function readingOf(query: Query, phrases: Phrase[]): Reading[] {
  const { order, history } = query;
  const used = new Set(phrases.flatMap(({ words }) => words));
  const passedOver = [
    ...query.phrases.flatMap(({ words }) => words),
    ...query.verbs.filter(({ vague }) => vague),
  ]
    .filter((word) => !used.has(word) && !word.optional)
    .map(({ text }) => text);
  const doubtful = phrases.some(({ partial }) => partial) || order?.sure === false;
  const framed = query.framed || passedOver.length > 0 || phrases.some(({ filter }) => filter);
  const criteriaOf = (some: Phrase[]): Criteria => {
    const textual = some.filter(({ filter, words }) => !filter && words.length > 0);
    const wanted = textual.flatMap(({ negated, words }) => (negated ? [] : words));
    const unwanted = textual.flatMap(({ negated, words }) => (negated ? [words] : []));
    const filters = some.flatMap(({ filter, negated }) => (filter ? { ...filter, negated } : []));
    return { pattern: patternOf(wanted, unwanted, framed), filters };
  };
  const says = phrases.filter(({ filter, words }) => filter ?? words.length > 0);
  const plain = { ...criteriaOf(says), order, passedOver, doubtful };
  if (!history) return says.length > 0 || order ? [plain] : [];

  const isAnchor = ({ anchor, filter }: Phrase): boolean => anchor && filter?.kind !== 'time';
  const isNamed = query.phrases.some((phrase) => isAnchor(phrase) && phrase.words.length > 0);
  // In "the butterfly, just before I added it" the anchor is what the rest names.
  const anchors =
    isNamed || !history.told || history.field || says.some(isAnchor)
      ? says.filter(isAnchor)
      : says.filter(({ filter }) => filter?.kind !== 'time');
  const others = says.filter((phrase) => !anchors.includes(phrase));
  if (anchors.length === 0 && !history.field) {
    // "Before I decide" is talk, but "before the giraffe" names what no prompt has.
    const isTalk =
      others.length > 0 && !query.phrases.some((phrase) => isAnchor(phrase) && phrase.firm);
    return isTalk ? [{ ...plain, doubtful: true }] : [];
  }
  const negating = (negated: boolean): Phrase[] =>
    anchors.map((phrase) => ({
      ...phrase,
      negated: isNamed ? negated !== phrase.negated : negated,
    }));
  const told = { ...history, anchor: criteriaOf(negating(false)) };
  // Failing the event itself, any iteration from that side of it will do as a guess.
  const lacks = (history.event === 'left') === history.steps >= 0;
  const around = { ...plain, ...criteriaOf([...others, ...negating(lacks)]), doubtful: true };
  const hasSide =
    history.event !== 'last' &&
    anchors.length > 0 &&
    (others.length > 0 || history.steps >= 0 || anchors.every(({ filter }) => !filter));
  return [
    { ...plain, ...criteriaOf(others), history: told, doubtful: doubtful || !history.sure },
    ...(hasSide ? [around] : []),
  ];
}
