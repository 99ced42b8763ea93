import pluralize from 'pluralize';
import { stem } from 'porter2';
import { dialectSpellings, hasPortugueseFeminine, isEnglish, isPortuguese } from './dictionary.js';

type Rewrite = readonly [ending: RegExp, replacement: string];

const REGULAR_PLURALS: Rewrite[] = [
  [/(?<!s)$/, 's'],
  [/(?<=[sxzo]|[cs]h)$/, 'es'],
  [/(?<![aeiou])y$/, 'ies'],
];
const REGULAR_SINGULARS: Rewrite[] = [
  [/(?<!s)s$/, ''],
  [/es$/, ''],
];
const ENGLISH_BASES: Rewrite[] = [
  [/(?:ing|ed)$/, ''],
  [/(?:ing|ed)$/, 'e'],
  [/(.)\1(?:ing|ed)$/, '$1'],
  [/ied$/, 'y'],
];
const ENGLISH_VERB_FORMS: Rewrite[] = [
  [/e?$/, 'ing'],
  [/e?$/, 'ed'],
  [/(.)$/, '$1$1ing'],
  [/(.)$/, '$1$1ed'],
  [/y$/, 'ied'],
];
const PORTUGUESE_ENDINGS = [
  ['ao', 'oes'],
  ['ao', 'aes'],
  ['al', 'ais'],
  ['el', 'eis'],
  ['ol', 'ois'],
  ['ul', 'uis'],
  ['il', 'is'],
  ['m', 'ns'],
  ['r', 'res'],
  ['z', 'zes'],
  ['', 's'],
] as const;
const PORTUGUESE_PLURALS = PORTUGUESE_ENDINGS.map(([one, many]): Rewrite => [
  new RegExp(`${one}$`),
  many,
]);
const PORTUGUESE_SINGULARS = PORTUGUESE_ENDINGS.map(([one, many]): Rewrite => [
  new RegExp(`${many}$`),
  one,
]);

/** Adjectives that mean "with the noun". No rule tells them from party, army or fairy. */
const ADJECTIVES =
  `fog:foggy sun:sunny star:starry fur:furry mud:muddy mist:misty rain:rainy snow:snowy
  cloud:cloudy storm:stormy wind:windy frost:frosty dust:dusty sand:sandy rock:rocky moss:mossy
  grass:grassy leaf:leafy rust:rusty shadow:shadowy hill:hilly grain:grainy smoke:smoky haze:hazy
  ice:icy fire:fiery blur:blurry gold:golden wood:wooden`
    .split(/\s+/)
    .map((pair) => pair.split(':'));
/** Words whose ending only looks like an inflection. */
const UNINFLECTED = new Set(
  'evening morning wedding ceiling earring herring clothing news wicked'.split(' '),
);
const MAX_WORD_LENGTH = 30;

function rewrite(word: string, rules: readonly Rewrite[]): string[] {
  return rules
    .filter(([ending]) => ending.test(word))
    .map(([ending, to]) => word.replace(ending, to));
}

/**
 * The other forms of a word. They are generated and then checked with a stemmer, because stems
 * alone would also join anime with animal, and universe with university.
 */
export function inflectionsOf(word: string): string[] {
  if (!/^[a-z]{2,}$/.test(word) || word.length > MAX_WORD_LENGTH) return [];
  const spellings = [word, ...dialectSpellings(word)];
  const forms = [...spellings.flatMap(englishForms), ...portugueseForms(word)];
  return [...new Set(forms)].filter((form) => form !== word && form.length > 2);
}

/** The noun of an adjective such as foggy, or the reverse. */
export function derivativesOf(word: string): string[] {
  const singular = word.length > MAX_WORD_LENGTH ? word : pluralize.singular(word);
  const other = ADJECTIVES.find((pair) => pair.includes(singular))?.find(
    (form) => form !== singular,
  );
  return other ? [other, pluralize.plural(other)] : [];
}

/** What a word in -y may be made from, if that is long enough to be no chance: lemony, sparkly. */
export function possibleBasesOf(word: string): string[] {
  if (!/^[a-z]{5,}y$/.test(word) || word.length > MAX_WORD_LENGTH) return [];
  const bases = [word.slice(0, -1), `${word.slice(0, -1)}e`].filter(isEnglish).slice(0, 1);
  return bases.flatMap((base) => [base, ...inflectionsOf(base)]);
}

/** What a word in -ing or -ed may be a form of. Most of these are no words. */
export const verbBasesOf = (word: string): string[] =>
  UNINFLECTED.has(word) ? [] : rewrite(word, ENGLISH_BASES);

export function isPortugueseWord(word: string): boolean {
  return portugueseSingulars(word).length > 0;
}

function englishForms(word: string): string[] {
  if (word === 'news') return [];
  const singular = pluralize.singular(word);
  // The library knows one plural for each noun, and none for those that it cannot count.
  const regular = [
    ...[word, singular].flatMap((form) => rewrite(form, REGULAR_PLURALS)),
    ...(isEnglish(singular) ? [] : rewrite(word, REGULAR_SINGULARS)),
  ];
  const numbers = [word, singular, pluralize.plural(word), ...regular.filter(isEnglish)];
  if (!isEnglish(word)) return numbers;

  const sameStem = (form: string): boolean =>
    stem(form) === stem(singular) && isEnglish(form) && !UNINFLECTED.has(form);
  const bases = [singular, ...rewrite(singular, ENGLISH_BASES)].filter(sameStem);
  // A plural is a noun: "fries" are not "fried".
  const verbForms =
    UNINFLECTED.has(singular) || singular !== word
      ? []
      : bases.flatMap((base) => [
          base,
          pluralize.plural(base),
          ...rewrite(base, ENGLISH_VERB_FORMS),
        ]);
  return [...numbers.filter((form) => form !== 'news'), ...verbForms.filter(sameStem)];
}

function portugueseSingulars(word: string): string[] {
  return [word, ...rewrite(word, PORTUGUESE_SINGULARS)].filter(isPortuguese);
}

function portugueseForms(word: string): string[] {
  // Between two English words only English rules hold: "cares" is no plural of "car".
  if (isEnglish(word)) return rewrite(word, PORTUGUESE_PLURALS).filter((form) => !isEnglish(form));
  return portugueseSingulars(word)
    .flatMap((singular) => [singular, ...otherGender(singular)])
    .flatMap((singular) => [singular, ...rewrite(singular, PORTUGUESE_PLURALS)]);
}

function otherGender(word: string): string[] {
  if (!/[ao]$/.test(word)) return [];
  const [masculine, feminine] = [`${word.slice(0, -1)}o`, `${word.slice(0, -1)}a`];
  // Short pairs are often two nouns (porto, porta); long ones are adjectives and participles.
  return word.length >= 7 || hasPortugueseFeminine(masculine) ? [masculine, feminine] : [];
}
