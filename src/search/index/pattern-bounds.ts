// Each bound here mirrors a rule of score.ts, and may never be lower than the score it stands for.
import { isFunctionWord } from '../../matching/languages/lexicon.js';
import type { Passage, Pattern, QueryWord, WordSet } from '../../matching/pattern.js';
import { isPunctuation, isSpacedWord } from '../../matching/tokens.js';
import { WEIGHT } from '../../matching/weights.js';
import { formsOf, type Form } from '../../matching/word-forms.js';
import type { Condition, Factor } from './bounds.js';
import { adjacentTerm, denialTerm, EVERYTHING, nearTerm, wordTerm } from './terms.js';
import type { Lookup, LookupAnswer } from './vocabulary.js';

export type LookupFunction = (lookup: Lookup) => LookupAnswer;

const ANYWHERE: Condition = { all: [] };
/** Past these sizes, to read more terms costs more than scoring the prompts that they would save. */
const MAX_TOKENS_OF_A_RUN = 32;
const MAX_PAIRS = 48;

/** The bounds of passages that stand in a prompt as whole words. They need no vocabulary. */
export function wholePassageBounds({ passages }: Pattern): Factor[][] {
  return passages.map(({ tokens, weight, affirmed }) => {
    const denials = affirmed ? tokens.slice(0, 1).map((token) => ({ not: denialTerm(token) })) : [];
    return [[{ weight, when: { all: [holdsRun(tokens), ...denials] } }]];
  });
}

/** The bounds of every other way to match. */
export function looseBounds(pattern: Pattern, lookUp: LookupFunction): Factor[][] {
  const unwanted = pattern.unwanted.map((group) => ({
    not: { all: group.map((word) => surelyHolds(word, lookUp)) },
  }));
  return [
    ...pattern.passages.map((passage) => [partialPassageFactor(passage, lookUp)]),
    ...pattern.wordSets.map((set) => [
      [
        {
          weight: set.weight,
          when: { all: set.words.length > 0 ? unwanted : [EVERYTHING, ...unwanted] },
        },
      ],
      ...wordSetFactors(set, lookUp),
    ]),
  ];
}

/** Whether an iteration has all the wanted words of a pattern, in any form and order. */
export function holdsWords({ wordSets }: Pattern, lookUp: LookupFunction): Condition {
  const holds = (word: QueryWord): Condition => ({
    any: formsInUse(word, lookUp).forms.map(affirms),
  });
  return {
    any: wordSets.map(({ words }) => ({ all: words.length > 0 ? words.map(holds) : [EVERYTHING] })),
  };
}

/** The weight of the best form of a word that any prompt seems to have; 0 if none does. */
export function weightInUse(word: QueryWord, lookUp: LookupFunction): number {
  const { forms, open } = formsInUse(word, lookUp);
  const pairsOf = ({ tokens }: Form): string[] =>
    tokens.slice(1, MAX_TOKENS_OF_A_RUN).map((token, at) => adjacentTerm(tokens[at] ?? '', token));
  const isPaired = (form: Form): boolean =>
    !pairsOf(form)
      .map((text) => lookUp({ relation: 'is', text })?.length)
      .includes(0);
  const paired = formsOf(word).known.filter(isPaired);
  const used = forms.filter((form) => form.tokens.length === 1 || paired.includes(form));
  return Math.max(open ? WEIGHT.start : 0, ...used.map(({ weight }) => weight));
}

export function holdsRun(tokens: string[]): Condition {
  const run = tokens.length > MAX_TOKENS_OF_A_RUN ? tokens.slice(-MAX_TOKENS_OF_A_RUN) : tokens;
  // Function words are in most prompts, so they say little but at the start or beside a word.
  const telling = run.filter((token) => !isFunctionWord(token) && !isPunctuation(token));
  const isInformative = (token = ''): boolean => telling.length === 0 || telling.includes(token);
  const words = run.length > 2 ? run.filter(isInformative) : run;
  const pairs = run
    .slice(1)
    .flatMap((token, at) =>
      at < 2 || isInformative(run[at]) || isInformative(token)
        ? adjacentTerm(run[at] ?? '', token)
        : [],
    );
  return { all: [...words.map(wordTerm), ...pairs] };
}

function holdsOneOf(words: LookupAnswer): Condition {
  return words ? { any: words.map(wordTerm) } : EVERYTHING;
}

function partialPassageFactor(
  { tokens, weight, partial }: Passage,
  lookUp: LookupFunction,
): Factor {
  const [first = '', last = ''] = [tokens[0], tokens.at(-1)];
  const longer = (relation: Lookup['relation'], text: string): LookupAnswer =>
    partial && isSpacedWord(text) ? lookUp({ relation, text }) : [];
  // The index cannot tell where the words of Chinese or Japanese end, so there the run is enough.
  const ends =
    isSpacedWord(first) && isSpacedWord(last)
      ? longer('starts', last)
      : including(last, longer('starts', last));
  const option = (heads: LookupAnswer, tails: LookupAnswer, quality: number): Factor[number] => ({
    weight: weight * quality,
    when: {
      all: [
        holdsRun(tokens.slice(1, -1)),
        holdsOneOf(heads),
        holdsOneOf(tails),
        chained(heads, tokens.slice(1, -1), tails),
      ],
    },
  });
  if (tokens.length === 1) {
    return [
      { weight: weight * WEIGHT.start, when: holdsOneOf(ends) },
      { weight: weight * WEIGHT.inside, when: holdsOneOf(longer('holds', first)) },
    ];
  }
  return [
    option([first], ends, WEIGHT.start),
    option(longer('ends', first), including(last, ends), WEIGHT.inside),
  ];
}

function including(word: string, words: LookupAnswer): LookupAnswer {
  return words && [word, ...words];
}

/** One of the heads, then the tokens between, then one of the tails, with nothing else among them. */
function chained(heads: LookupAnswer, between: string[], tails: LookupAnswer): Condition {
  const links = [
    heads,
    ...between.slice(0, MAX_TOKENS_OF_A_RUN).map((token) => [token]),
    between.length > MAX_TOKENS_OF_A_RUN ? undefined : tails,
  ];
  return { all: links.slice(1).map((next, at) => somePair(links[at], next, adjacentTerm)) };
}

function somePair(
  firsts: LookupAnswer,
  seconds: LookupAnswer,
  termOf: (first: string, second: string) => string,
): Condition {
  if (!firsts || !seconds || firsts.length * seconds.length > MAX_PAIRS) return ANYWHERE;
  // A pair term is shared, so among many of them one is often there by chance. Its words are not.
  const ifChosen = (word: string, among: string[]): string[] =>
    among.length > 1 ? [wordTerm(word)] : [];
  return {
    any: firsts.flatMap((first) =>
      seconds.map((second) => ({
        all: [...ifChosen(first, firsts), ...ifChosen(second, seconds), termOf(first, second)],
      })),
    ),
  };
}

interface FormsInUse {
  forms: Form[];
  /** Whether so many words start with it that they were not listed. */
  open: boolean;
}

function formsInUse(word: QueryWord, lookUp: LookupFunction): FormsInUse {
  const forms = formsOf(word);
  const isUsed = (token: string): boolean => lookUp({ relation: 'is', text: token })?.length !== 0;
  // Not `every`, which would stop asking at the first unused token of a dry run.
  const known = forms.known.filter(({ tokens }) => tokens.filter(isUsed).length === tokens.length);
  if (!forms.mayBeMisspelled) return { forms: known, open: false };
  const completions = lookUp({ relation: 'starts', text: word.text });
  const corrections = lookUp({ relation: 'resembles', text: word.text });
  const guesses = [...new Set([...(completions ?? []), ...(corrections ?? [])])]
    .map((guess) => ({ tokens: [guess], weight: forms.guess(guess) }))
    .filter(({ weight }) => weight > 0);
  return { forms: [...known, ...guesses], open: !completions };
}

function affirms({ tokens }: Form): Condition {
  return { all: [holdsRun(tokens), { not: denialTerm(tokens[0] ?? '') }] };
}

/** Pair terms are shared, so they can show that a prompt may hold a run, never that it does. */
function surelyHolds(word: QueryWord, lookUp: LookupFunction): Condition {
  const { forms } = formsInUse(word, lookUp);
  return { any: forms.filter(({ tokens }) => tokens.length === 1).map(affirms) };
}

function wordSetFactors({ words }: WordSet, lookUp: LookupFunction): Factor[] {
  const inUse = words.map((word) => formsInUse(word, lookUp));
  const qualities = inUse.map(({ forms, open }) => [
    ...forms.map((form) => ({ weight: form.weight, when: affirms(form) })),
    ...(open ? [{ weight: WEIGHT.start, when: EVERYTHING }] : []),
  ]);
  const edge = (position: number, side: 0 | -1): LookupAnswer => {
    const { forms = [], open = true } = inUse[position] ?? {};
    return open ? undefined : [...new Set(forms.map(({ tokens }) => tokens.at(side) ?? ''))];
  };
  const leadsTo = (from: number, to: number): Condition[] =>
    [adjacentTerm, nearTerm].map((termOf) => somePair(edge(from, -1), edge(to, 0), termOf));
  const together = words.slice(1).map(({ gap }, at) => chained(edge(at, -1), gap, edge(at + 1, 0)));
  const near = together.map((adjacent, at) => ({
    any: [adjacent, ...leadsTo(at, at + 1), ...leadsTo(at + 1, at)],
  }));
  const order = [
    { weight: WEIGHT.together, when: { all: together } },
    { weight: WEIGHT.near, when: { all: near } },
    { weight: WEIGHT.apart, when: ANYWHERE },
  ];
  return [...qualities, order];
}
