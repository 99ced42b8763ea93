import { isEnglish } from '../text/dictionary.js';
import { isPortugueseWord } from '../text/inflections.js';
import { fold, isUnspaced, tokenize } from '../text/tokens.js';
import { ENGLISH } from './en.js';
import { JAPANESE } from './ja.js';
import { FUNCTION_CLASSES, VERB_CLASSES, type Language, type ListedClass } from './language.js';
import { PORTUGUESE } from './pt.js';
import { CHINESE } from './zh.js';

const HAN_DIGITS = '一二三四五六七八九';
const HAN_NUMBER = /^(?=.)(?:([二三四五六七八九])?(十))?([一二两三四五六七八九])?$/u;

const entriesOf = (list = ''): string[] => list.split(/\s+/).filter(Boolean);
const keyOf = (entry: string): string => tokenize(entry.replaceAll('_', ' ')).join(' ');

/** The closed-class words of some languages, read by the grammar of the first. */
export class Lexicon {
  private readonly entries = new Map<string, ListedClass[]>();
  private readonly verbs = new Map<string, ListedClass[]>();
  private readonly numbers = new Map([['zero', 0]]);
  private readonly ordinals = new Map<string, number>();
  private readonly endings: [ListedClass, RegExp][];

  constructor(
    readonly language: Language,
    ...others: Language[]
  ) {
    this.endings = Object.entries(language.endings ?? {}) as [ListedClass, RegExp][];
    for (const { words, numbers, ordinals, tens } of [language, ...others]) {
      const taken = new Set(words === ENGLISH.words ? this.entries.keys() : []);
      for (const [name, list] of Object.entries(words) as [ListedClass, string][]) {
        const isVerb = VERB_CLASSES.includes(name);
        for (const key of entriesOf(list)
          .map(keyOf)
          .filter((key) => !taken.has(key))) {
          this.entries.set(key, [...(this.entries.get(key) ?? []), name]);
          if (isVerb) this.verbs.set(this.stem(key), [...this.verbsOf(key), name]);
        }
      }
      count(this.numbers, numbers);
      count(this.ordinals, ordinals);
      for (const [name, value] of withOnes(tens, numbers)) {
        this.numbers.set(name, value);
        if (/[ -]/.test(name)) this.entries.set(keyOf(name), []);
      }
    }
  }

  has(tokens: readonly string[]): boolean {
    return this.entries.has(tokens.join(' '));
  }

  classesOf(tokens: readonly string[]): ListedClass[] {
    const key = tokens.join(' ');
    const [first = ''] = tokens;
    // "Took out" is in the past, as "took" is.
    const tense = this.entries.get(first)?.filter((name) => name === 'done') ?? [];
    const byEnding = this.endings.filter(([, ending]) => ending.test(first)).map(([name]) => name);
    return [...(this.entries.get(key) ?? []), ...this.verbsOf(key), ...tense, ...byEnding];
  }

  /** The value of "12", "twelve" or 十二, as digits, since a seed may not fit a number. */
  numberOf(word: string): string | undefined {
    if (/^\d+(?:[.,]\d+)?$/.test(word)) return word.replace(',', '.');
    const han = HAN_NUMBER.exec(word.replace('两', '二'));
    if (!han) return this.numbers.get(word)?.toString();
    const [, tens = '一', ten, ones = '零'] = han;
    return String((ten ? 10 * (HAN_DIGITS.indexOf(tens) + 1) : 0) + HAN_DIGITS.indexOf(ones) + 1);
  }

  ordinalOf(word: string): number | undefined {
    const digits = /^([1-9]\d{0,5})(?:st|nd|rd|th)$/.exec(word)?.[1];
    return digits ? Number(digits) : this.ordinals.get(word);
  }

  stem(word: string): string {
    return /^[a-z]+$/.test(word) ? (this.language.stem?.(word) ?? word) : word;
  }

  verbsOf(key: string): ListedClass[] {
    return this.verbs.get(this.stem(key)) ?? [];
  }
}

function count(values: Map<string, number>, list?: string): void {
  for (const [position, forms] of entriesOf(list).entries()) {
    for (const form of forms.split('/')) values.set(fold(form), position + 1);
  }
}

/** "Forty", "forty five" and "forty-five". In "the forty one", though, "one" is the picture. */
function withOnes(tens?: string, numbers?: string): [string, number][] {
  const ones = entriesOf(numbers).slice(0, 9);
  return entriesOf(tens).flatMap((ten, place) => {
    const value = 20 + 10 * place;
    const compounds = ones.flatMap((one, at) =>
      (at === 0 ? ['-'] : ['-', ' ']).map((sign): [string, number] => [
        ten + sign + one,
        value + at + 1,
      ]),
    );
    return [[ten, value], ...compounds];
  });
}

const english = new Lexicon(ENGLISH, CHINESE, JAPANESE);
/** Settings keep their English names in any language, but "no" and "do" do not keep their sense. */
const portuguese = new Lexicon(PORTUGUESE, { code: 'en', words: ENGLISH.words }, CHINESE, JAPANESE);
const onlyPortuguese = new Lexicon(PORTUGUESE);

/** The English or the Portuguese lexicon, whichever has more of the tokens that the other lacks. */
export function lexiconFor(tokens: readonly string[]): Lexicon {
  const words = tokens.filter((token) => /^\p{L}+$/u.test(token) && !isUnspaced(token));
  const isListed = (lexicon: Lexicon, word: string): boolean =>
    lexicon.has([word]) || lexicon.ordinalOf(word) !== undefined;
  const sum = (valueOf: (word: string, at: number) => number): number =>
    words.reduce((total, word, at) => total + valueOf(word, at), 0);
  const lead = sum((word) => +isListed(onlyPortuguese, word) - +isListed(english, word));
  // Dictionaries take time to load, so they are asked only where the small words leave it open.
  const isOpen =
    Math.abs(lead) <= 1 &&
    words.some(
      (word) =>
        word !== 'a' && (isListed(onlyPortuguese, word) || onlyPortuguese.verbsOf(word).length > 0),
    );
  const vote = (word: string, at: number): number => {
    if (onlyPortuguese.has(words.slice(at, at + 2)) && at + 1 < words.length) return 2;
    return isListed(english, word) ? 0 : +isPortugueseWord(word) - +isEnglish(word);
  };
  return lead + (isOpen ? sum(vote) : 0) > 0 ? portuguese : english;
}

const FUNCTION_WORDS = new Set(
  [ENGLISH, PORTUGUESE, CHINESE, JAPANESE].flatMap(({ words }: Language) =>
    FUNCTION_CLASSES.flatMap((name) => (name === 'medium' ? [] : entriesOf(words[name]).map(fold))),
  ),
);

/** The listed Chinese words of several characters, which are cut out before a run is segmented. */
export const HAN_ENTRIES = new RegExp(
  `(${Object.values(CHINESE.words)
    .flatMap(entriesOf)
    .filter(({ length }) => length > 1)
    .sort((one, other) => other.length - one.length)
    .join('|')})`,
);

/** Whether a folded word only frames or joins others, in any of the languages. */
export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word);
}
