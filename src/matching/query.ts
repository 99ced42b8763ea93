import { describe } from './description.js';
import { isDispensable, isGrammar } from './filler.js';
import { gistOf } from './gist.js';
import { splitNegation } from './negation.js';
import { ordinalIn, type Ordinal } from './ordinal.js';
import { referenceWords, type ReferenceWord } from './reference-words.js';
import { isSpelled, tokenize } from './tokens.js';
import { WEIGHT } from './weights.js';

/** Tokens to be found in a prompt as they stand. */
export interface Passage {
  tokens: string[];
  weight: number;
  /** Whether it may begin or end inside a word. */
  partial: boolean;
  /** Whether it is no match where the prompt says "no …" of it. */
  affirmed: boolean;
}

export interface QueryWord {
  text: string;
  tokens: string[];
  /** The filler between the word before and this one. */
  gap: string[];
  /** Made by joining two words, which is guess enough: it is not corrected or completed too. */
  joined?: boolean;
}

/** Words to be found in a prompt in any form and order. */
export interface WordSet {
  words: QueryWord[];
  weight: number;
}

/** Every way to read a text. A prompt scores by the reading that suits it best. */
export interface Query {
  passages: Passage[];
  wordSets: WordSet[];
  /** A prompt that holds all the words of one of these groups matches no word set. */
  unwanted: QueryWord[][];
  /** The reading of "the first one with fog" in which "first" counts among the matches. */
  counted?: CountedQuery;
  /** To fall back on when nothing matches: the query of the text's gist, if that is shorter. */
  gist?: () => Query | undefined;
}

export interface CountedQuery extends Pick<Ordinal, 'from' | 'skip'> {
  query: Query;
  weight: number;
}

const MOST_WORDS_TO_JOIN = 4;

/** Quoted text is taken as it stands: none of it is filler, and "without" is only a word. */
export function parseQuery(text: string, quoted: boolean): Query {
  if (quoted) return readingsOf(text, true);
  const gist = (): Query | undefined => {
    const shorter = gistOf(text);
    return shorter === undefined ? undefined : countingQuery(shorter);
  };
  return { ...countingQuery(text), gist };
}

function countingQuery(text: string): Query {
  const query = readingsOf(text, false);
  const ordinal = ordinalIn(text);
  if (!ordinal) return query;
  const { from, skip, rest, doubtful } = ordinal;
  // No passages, which would set "the fog" and "no fog" above other ways to say the same.
  const among = { ...readingsOf(rest, false), passages: [] };
  return {
    ...query,
    counted: { query: among, from, skip, weight: doubtful ? WEIGHT.longShot : 1 },
  };
}

/** Only for a text as it stands, or for its telling phrase. */
export function literalQuery(text: string, phrase: string): Query {
  const passages = [
    { tokens: tokenize(text), weight: 1, partial: true, affirmed: false },
    { tokens: tokenize(phrase), weight: WEIGHT.filler, partial: true, affirmed: false },
  ];
  return { passages, wordSets: [], unwanted: [] };
}

function readingsOf(text: string, quoted: boolean): Query {
  const tokens = tokenize(text);
  if (tokens.length === 0) return { passages: [], wordSets: [], unwanted: [] };
  const literal: Passage = { tokens, weight: 1, partial: true, affirmed: false };
  if (quoted) {
    return { passages: [literal], wordSets: wordSetsOf(referenceWords(text), 1), unwanted: [] };
  }

  const { core, wider } = describe(text);
  const { wanted, unwanted } = splitNegation(core);
  if (unwanted.length > 0)
    return negatedQuery({ ...literal, partial: false }, core, wanted, unwanted.map(contentOf));
  if (core.length === 0 || tokensOf(core).length === tokens.length) {
    return { passages: [literal], wordSets: lenientSetsOf(wanted, 1), unwanted: [] };
  }
  const passages = [
    { ...literal, partial: false },
    { tokens: tokensOf(core), weight: WEIGHT.filler, partial: !isLetter(core), affirmed: true },
  ];
  if (wider.length > core.length) {
    passages.push({
      tokens: tokensOf(wider),
      weight: WEIGHT.doubtfulFiller,
      partial: false,
      affirmed: true,
    });
  }
  return { passages, wordSets: lenientSetsOf(wanted, WEIGHT.filler), unwanted: [] };
}

/** "The B one" means the letter, and no word that has it. */
function isLetter(core: ReferenceWord[]): boolean {
  return core.length === 1 && /^[a-z]$/.test(core[0]?.text ?? '');
}

function negatedQuery(
  literal: Passage,
  core: ReferenceWord[],
  wanted: ReferenceWord[],
  unwanted: QueryWord[][],
): Query {
  const wordSets = wordSetsOf(wanted, WEIGHT.negation);
  const spelledOut = [tokensOf(core)];
  // A prompt that says "no fog" is more surely the one without fog than one that is silent on it.
  if (wordSets.length === 0 && unwanted.length === 1) {
    spelledOut.push(...['no', 'without'].map((denial) => [denial, ...tokensOf(unwanted.flat())]));
  }
  return {
    passages: [
      literal,
      ...spelledOut.map((tokens) => ({ ...literal, tokens, weight: WEIGHT.filler })),
    ],
    wordSets: wordSets.length > 0 ? wordSets : [{ words: [], weight: WEIGHT.negation }],
    unwanted,
  };
}

/** For a query that says only what a prompt lacks, the query for the prompts that have it. */
export function oppositeOf({ wordSets, unwanted }: Query): Query | undefined {
  if (wordSets[0]?.words.length !== 0) return undefined;
  return { passages: [], wordSets: unwanted.map((words) => ({ words, weight: 1 })), unwanted: [] };
}

function tokensOf(words: { tokens: string[] }[]): string[] {
  return words.flatMap((word) => word.tokens);
}

/** Also without the words that a prompt often leaves unsaid: "girl wearing a hat" for "girl, hat". */
function lenientSetsOf(reference: ReferenceWord[], weight: number): WordSet[] {
  const sets = wordSetsOf(reference, weight);
  const needed = reference.filter(
    ({ text }, at) => !isDispensable(text, reference[at - 1]?.text, reference[at + 1]?.text),
  );
  const words = needed.length < reference.length ? contentOf(needed) : [];
  return words.length > 0 ? [...sets, { words, weight: weight * WEIGHT.longShot }] : sets;
}

function wordSetsOf(reference: ReferenceWord[], weight: number): WordSet[] {
  const words = contentOf(reference);
  if (words.length === 0) return [];
  const joined =
    words.length > MOST_WORDS_TO_JOIN ? [] : words.flatMap((_, at) => joinedAt(words, at));
  return [
    { words, weight },
    ...joined.map((set) => ({ words: set, weight: weight * WEIGHT.respaced })),
  ];
}

function contentOf(reference: ReferenceWord[]): QueryWord[] {
  const words: QueryWord[] = [];
  let gap: string[] = [];
  for (const { text, tokens, role } of reference) {
    if (isGrammar(role)) {
      gap.push(...tokens);
    } else {
      words.push({ text, tokens, gap });
      gap = [];
    }
  }
  return words;
}

/** The words with two of them written as one: "light house" or "sci-fi". */
function joinedAt(words: QueryWord[], position: number): QueryWord[][] {
  const [first, second] = words.slice(position);
  if (!first || !second || !second.gap.every((token) => token === '-')) return [];
  if (![first, second].every((word) => word.tokens.length === 1 && isSpelled(word.text))) return [];
  const text = first.text + second.text;
  return /\d$/.test(first.text) && /^\d/.test(second.text)
    ? []
    : [words.toSpliced(position, 2, { text, tokens: [text], gap: first.gap, joined: true })];
}
