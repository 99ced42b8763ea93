// What is said in words and means a filter or an order: "the 50 step one", "three days ago".
import {
  FILTER_SYNTAX,
  RATIO,
  SHAPES,
  timeFilter,
  type Filter,
  type NumberField,
} from '../filters.js';
import type { Lexicon } from '../languages/lexicon.js';
import { findDates, periodAgo, recentPeriod, type Clock, type Period } from '../periods.js';
import type { Order } from '../query.js';
import { fold } from '../tokens.js';
import { describing } from './phrases.js';
import { is, matcherOf, merged, textOf, type Word, type WordClass } from './words.js';

type Meaning = Pick<Word, 'filter' | 'order'>;
type Rule = [pattern: string, read: (words: Word[], clock: Clock) => Meaning | undefined];

const UNITS = ['minute', 'hour', 'day', 'week', 'month', 'year'] as const;
const COMPARISONS = { equal: '=', above: '>', below: '<', atLeast: '>=', atMost: '<=' } as const;
const FIELDS = {
  seed: 'seed',
  steps: 'steps',
  step: 'steps',
  cfg: 'cfg',
  pixels: 'pixels',
  rating: 'rating',
  stars: 'rating',
  lora: 'loraWeight',
  weight: 'loraWeight',
} as const;
const NAMED_PERIODS = {
  today: ['day', 0],
  yesterday: ['day', 1],
  twoDaysAgo: ['day', 2],
  weekend: ['weekend', 0],
  thisWeek: ['week', 0],
  lastWeek: ['week', 1],
  lastMonth: ['month', 1],
} as const;
/** What "a few" days may be. */
const FEW = { least: 2, most: 6 };
const MAX_UNITS_AGO = 1000;
const MIN_SIDE_PIXELS = 64;

const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] =>
  Object.keys(table) as Key[];
const UNIT = UNITS.join('|');
const COMPARISON = keysOf(COMPARISONS).join('|');
const GAP = 'auxiliary|link|preposition|joiner|determiner|adverb|to*';
const RANKED = 'steps|cfg|pixels|rating|lora|weight';

/** The first of these classes that one of the words has. */
function classIn<Class extends WordClass>(
  words: Word[],
  classes: readonly Class[],
): Class | undefined {
  return classes.find((name) => words.some((word) => is(word, name)));
}

const numbersIn = (words: Word[]): string[] =>
  words.flatMap((word) => (is(word, 'number') ? (word.value ?? []) : []));
const during = (period: Period): Meaning => ({ filter: timeFilter(period, 'on') });

function setting(words: Word[]): Meaning | undefined {
  const [name, value] = [classIn(words, keysOf(FIELDS)), numbersIn(words).at(-1)];
  // "The seed one" names no seed.
  if (!name || !value || is(words.at(-1), 'picture', 'determiner')) return undefined;
  const compared = classIn(words, keysOf(COMPARISONS));
  const comparison = compared ? COMPARISONS[compared] : '=';
  return { filter: { kind: 'number', field: FIELDS[name], comparison, value } };
}

function extreme(words: Word[]): Meaning | undefined {
  const name = classIn(words, keysOf(FIELDS));
  const from = classIn(words, ['lowest']) ?? 'highest';
  const sure = !words.some(({ text }) => /^(?:high|low)$/.test(text));
  return name && { order: { by: FIELDS[name], from, said: saidIn(words), sure } };
}

function ago(words: Word[], clock: Clock): Meaning | undefined {
  const [unit = 'day', count] = [classIn(words, UNITS), Number(numbersIn(words)[0] ?? 1)];
  if (classIn(words, ['few'])) return during(periodAgo(unit, FEW.least, clock, FEW.most));
  return count > MAX_UNITS_AGO ? undefined : during(periodAgo(unit, Math.round(count), clock));
}

function recent(words: Word[], clock: Clock): Meaning | undefined {
  const count = Math.min(MAX_UNITS_AGO, Number(numbersIn(words)[0] ?? FEW.most));
  return during(recentPeriod(classIn(words, UNITS) ?? 'day', Math.round(count), clock));
}

function size(words: Word[]): Meaning | undefined {
  const sides = words.length === 1 ? textOf(words).split('x') : numbersIn(words);
  const isSize = sides.length === 2 && sides.every((side) => Number(side) >= MIN_SIDE_PIXELS);
  if (isSize) return { filter: FILTER_SYNTAX.size.parse(sides.join('x')) };
  const shape = textOf(words);
  return RATIO.test(shape) ? { filter: { kind: 'shape', shape } } : undefined;
}

const saidIn = (words: Word[]): Order['said'] =>
  words.flatMap((word) => (is(word, 'open') ? describing(word) : []));
const ordered =
  (by: NumberField, from: 'highest' | 'lowest') =>
  (words: Word[]): Meaning => ({ order: { by, from, said: saidIn(words), sure: true } });
const REJECTED: Filter = { kind: 'number', field: 'rating', comparison: '=', value: '-1' };

/** At each place, the first rule that fits takes the words. */
const RULES: Rule[] = [
  [
    `${keysOf(NAMED_PERIODS).join('|')} dayPart?`,
    (words, clock) => {
      const [unit, count] = NAMED_PERIODS[classIn(words, keysOf(NAMED_PERIODS)) ?? 'today'];
      return during(periodAgo(unit, count, clock));
    },
  ],
  [`agoBefore determiner? number|few ${UNIT} ago?`, ago],
  [`determiner? number|few|determiner ${UNIT} ago`, ago],
  [`past number|few ${UNIT}`, recent],
  ['past week|month|year', ago],
  ['week|month|year past', ago],
  [
    'this week|month|year',
    (words, clock) => during(periodAgo(classIn(words, UNITS) ?? 'week', 0, clock)),
  ],

  [`${COMPARISON}? number joiner|link? steps|step|cfg|stars`, setting],
  [`seed|steps|cfg|rating|weight punctuation|index? ${GAP} ${COMPARISON}? number stars?`, setting],
  [`seed|steps|cfg|weight auxiliary? open to number`, setting],
  [`highest|lowest joiner? ${RANKED} weight?`, extreme],
  [`highest|lowest index link ${RANKED}`, extreme],
  [`${RANKED} ${GAP} highest|lowest`, extreme],
  ['widest format?', ordered('aspect', 'highest')],
  ['tallest format?', ordered('aspect', 'lowest')],
  ['largest picture|medium', ordered('pixels', 'highest')],
  ['smallest picture|medium', ordered('pixels', 'lowest')],
  ['rejected', () => ({ filter: REJECTED })],
  ['number by number', size],
  [
    'format? wide|tall|square joiner? format?',
    (words) => ({ filter: { kind: 'shape', shape: classIn(words, SHAPES) ?? 'wide' } }),
  ],
  ['open', size],
];
const MATCHERS = RULES.map(([pattern, read]) => ({ lengthAt: matcherOf(pattern), read }));

/** The words, with each run that spells a filter or an order made one word. */
export function applyRules(said: Word[], lexicon: Lexicon, clock: Clock): Word[] {
  const words = withDates(said, lexicon, clock);
  for (let at = 0; at < words.length; at++) {
    for (const { lengthAt, read } of MATCHERS) {
      const parts = words.slice(at, at + lengthAt(words, at));
      // "Two steps back" and "go back two steps" are distances.
      const isBack =
        is(words[at + parts.length], 'ago', 'before') ||
        (is(words[at - 2], 'motion') && is(words[at - 1], 'ago'));
      const isDistance = isBack && is(parts.at(-1), 'steps', 'step');
      const meaning = parts.length > 0 && !isDistance ? read(parts, clock) : undefined;
      if (!meaning) continue;
      words.splice(at, parts.length, merged(parts, meaning));
      break;
    }
  }
  return withOpenPeriods(words);
}

/** "Before yesterday" and "not today" are periods too, and "by Friday" is none. */
function withOpenPeriods(words: Word[]): Word[] {
  const result: Word[] = [];
  for (const word of words) {
    const [last, { filter }] = [result.slice(-1), word];
    const side = classIn(last, ['before', 'after', 'since', 'negation', 'deadline']);
    if (filter?.kind !== 'time' || !side) result.push(word);
    else if (side === 'deadline')
      result.push({ ...word, classes: new Set(['interjection', 'deadline']), filter: undefined });
    else {
      const open = timeFilter(filter, side === 'negation' ? 'before' : side);
      result.splice(-1, 1, merged([...last, word], { filter: open }));
    }
  }
  return result;
}

const CALENDAR_SIGNS = /\d{4}-\d\d-\d\d|\d月|[周期][一二三四五六日天]|曜/u;
const calendarNames = new Map<string, Set<string>>();

/** The names of a language's months and weekdays, and the short ones of its months. */
function calendarNamesOf(code: string): Set<string> {
  let names = calendarNames.get(code);
  if (!names) {
    const formats = ([{ month: 'long' }, { month: 'short' }, { weekday: 'long' }] as const).map(
      (options) => new Intl.DateTimeFormat(code, { ...options, timeZone: 'UTC' }),
    );
    const days = Array.from({ length: 14 }, (_, count) => Date.UTC(2001, 0, 1 + count * 29));
    const said = formats.flatMap((format) => days.map((day) => fold(format.format(day))));
    calendarNames.set(code, (names = new Set(said.map((name) => name.replace(/[-.].*/, '')))));
  }
  return names;
}

function withDates(words: Word[], lexicon: Lexicon, clock: Clock): Word[] {
  const [text, names] = [textOf(words), calendarNamesOf(lexicon.language.code)];
  const isName = (word: Word): boolean => names.has(word.text);
  if (!words.some(isName) && !CALENDAR_SIGNS.test(text)) return [...words];
  const code = /\p{sc=Hiragana}|曜/u.test(text)
    ? 'ja'
    : /\p{sc=Han}/u.test(text)
      ? 'zh'
      : lexicon.language.code;
  let offset = 0;
  const ends = words.map((word, at) => (offset += word.text.length + +(at > 0 && !word.attached)));
  const result = [...words];
  for (const { start, end, period, isMonth } of findDates(text, code, clock).reverse()) {
    const [first, last] = [ends.findIndex((at) => at > start), ends.findIndex((at) => at >= end)];
    const parts = words.slice(first, last + 1);
    const isNamed = parts.some(isName) || CALENDAR_SIGNS.test(textOf(parts));
    // "March" alone may be a parade, and "a segunda" is the second one.
    const isPlaced = isMonth
      ? is(words[first - 1], 'from', 'since', 'before', 'after')
      : parts.length > 1 || !is(parts[0], 'ordinal') || is(words[first - 1], 'preposition');
    if (isNamed && isPlaced) result.splice(first, parts.length, merged(parts, during(period)));
  }
  return result;
}
