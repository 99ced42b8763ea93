// What is said in words and means a filter or an order: "the 50 step one", "three days ago".
import type { Language } from '../languages/language.js';
import { FILTER_SYNTAX, RATIO, SHAPES, timeFilter, type NumberField } from './filters.js';
import {
  DAY_PARTS,
  partOfDay,
  findDates,
  namesDate,
  periodAgo,
  recentPeriod,
  type Clock,
  type Period,
} from './periods.js';
import { VERDICTS } from './verdicts.js';
import { applyRules, compileRules } from './word-pattern.js';
import { classIn, is, joinWords, type Meaning, type Word } from './word.js';

type Read = (words: Word[], clock: Clock) => Meaning | undefined;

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
  fortnight: ['week', 2],
  lastMonth: ['month', 1],
} as const;
/** What "a few" days may be. */
const FEW = { least: 2, most: 6 };
const MAX_UNITS_AGO = 1000;
const MIN_SIDE_PIXELS = 64;
const DAY_MS = 86_400_000;

const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] =>
  Object.keys(table) as Key[];
const UNIT = UNITS.join('|');
const COMPARISON = keysOf(COMPARISONS).join('|');
const GAP = 'auxiliary|link|preposition|joiner|determiner|adverb|to{0,3}';
const RANKED = 'seed|steps|cfg|pixels|rating|lora|weight|setting';
const DAY_PART = keysOf(DAY_PARTS).join('|');
/** Such as "blurry" and "extra fingers", but not the "added" before them. */
const UNWANTED = '(?!add|request) open (joiner|conjunction|punctuation? open)*';
/** Not so in "the one with the first light". */
const NOT_OBJECT = '(?<!picture .* link .)';

const numbersIn = (words: Word[]): string[] =>
  words.flatMap((word) => (is(word, 'number') ? (word.value ?? []) : []));
const during = (period: Period): Meaning => ({ filter: timeFilter(period, 'on') });

const fieldIn = (words: Word[]): NumberField =>
  words.find((word) => word.setting)?.setting?.field ??
  FIELDS[classIn(words, keysOf(FIELDS)) ?? 'weight'];

/** "Vivid style", "quality high": a setting beside one of its values. */
function settingWithValue(words: Word[]): Meaning | undefined {
  const { field, values = [] } = words.find((word) => word.setting)?.setting ?? {};
  const value = words.find(({ text }) => values.includes(text))?.text;
  return field && value ? { filter: { kind: 'number', field, comparison: '=', value } } : undefined;
}

function inNegative(words: Word[]): Meaning {
  const value = words
    .filter((word) => is(word, 'open') && !is(word, 'negative'))
    .map(({ text }) => text)
    .join(' ');
  return { filter: { kind: 'words', field: 'negative', value } };
}

function setting(words: Word[]): Meaning | undefined {
  const value = numbersIn(words).at(-1);
  // "The seed one" names no seed.
  if (!value || is(words.at(-1), 'picture', 'determiner')) return undefined;
  const compared = classIn(words, keysOf(COMPARISONS));
  const comparison = compared ? COMPARISONS[compared] : '=';
  return { filter: { kind: 'number', field: fieldIn(words), comparison, value } };
}

function extreme(words: Word[]): Meaning | undefined {
  const from = classIn(words, ['lowest', 'lower']) ? 'lowest' : 'highest';
  const sure = !words.some(({ text }) => /^(?:high|low)$/.test(text));
  return { order: { by: fieldIn(words), from, sure } };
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

function olderThan(words: Word[], clock: Clock): Meaning {
  const count = Math.min(MAX_UNITS_AGO, Number(numbersIn(words)[0] ?? 1));
  return during({
    to: recentPeriod(classIn(words, UNITS) ?? 'day', Math.round(count), clock).from,
  });
}

function size(words: Word[]): Meaning | undefined {
  const sides = words.length === 1 ? joinWords(words).split('x') : numbersIn(words);
  const isSize = sides.length === 2 && sides.every((side) => Number(side) >= MIN_SIDE_PIXELS);
  if (isSize) return { filter: FILTER_SYNTAX.size.parse(sides.join('x')) };
  const shape = joinWords(words);
  return RATIO.test(shape) ? { filter: { kind: 'shape', shape } } : undefined;
}

function named(words: Word[], clock: Clock): Meaning {
  const [unit, count] = NAMED_PERIODS[classIn(words, keysOf(NAMED_PERIODS)) ?? 'today'];
  return inPart(periodAgo(unit, count, clock), words, clock);
}

/** The part of a day that the words name. If nothing was made then, the whole day is a guess. */
function inPart(day: Period, words: Word[], clock: Clock): Meaning {
  const part = classIn(words, keysOf(DAY_PARTS));
  const isOneDay = day.from && day.to && day.to.getTime() - day.from.getTime() < 1.5 * DAY_MS;
  if (!part || !day.from || !isOneDay) return during(day);
  return {
    ...during(partOfDay(day.from, part, clock)),
    instead: [{ ...during(day), isGuess: true }],
  };
}

function timeOfDay(words: Word[], clock: Clock): Meaning | undefined {
  const { filter } = words.find((word) => word.filter) ?? {};
  const meaning = filter?.kind === 'time' ? inPart(filter, words, clock) : undefined;
  return meaning?.instead && meaning;
}

/** "Before yesterday" and "not today" are periods too, and "by Friday" is none. */
function openPeriod(words: Word[]): Meaning | undefined {
  const filter = words[1]?.filter;
  if (filter?.kind !== 'time') return undefined;
  if (is(words[0], 'deadline')) return {};
  return { filter: timeFilter(filter, classIn(words, ['after', 'since']) ?? 'before') };
}

const ordered = (by: NumberField, from: 'highest' | 'lowest') => (): Meaning => ({
  order: { by, from, sure: true },
});

const counted =
  (sure: boolean) =>
  (words: Word[]): Meaning => {
    const [first, second] = words;
    const count = is(second, 'link') ? undefined : words.find(({ value }) => value)?.value;
    const from = classIn(words, ['fromEnd', 'newest', 'penultimate', 'earlier'])
      ? 'newest'
      : 'oldest';
    const skip = count ? Math.max(0, Number(count) - 1) : +is(first, 'penultimate', 'earlier');
    return { order: { by: 'index', from, skip, open: is(first, 'earlier'), sure } };
  };

/** The first rule that fits some words takes them. */
const FILTERS = compileRules<Read>([
  [`${keysOf(NAMED_PERIODS).join('|')} ago?`, named],
  [`(earlier subordinator | above) number|determiner ${UNIT} ago?`, olderThan],
  [
    `agoBefore determiner? number|few ${UNIT} ago? | determiner? number|few|determiner link? ${UNIT} ago`,
    ago,
  ],
  [`past number|few ${UNIT}`, recent],
  ['past week|month|year | week|month|year past', ago],
  [
    'this week|month|year',
    (words, clock) => during(periodAgo(classIn(words, UNITS) ?? 'week', 0, clock)),
  ],
  // Not so in "yesterday's night market".
  [`time (preposition determiner)? ${DAY_PART} (?!open) | ${DAY_PART} link time`, timeOfDay],
  ['before|after|since|negation|deadline time', openPeriod],

  [`[${UNWANTED} from|to determiner|possessive? negative] (?!open)`, inNegative],
  [`negative (link|auxiliary | punctuation&!clauseEnd) ${UNWANTED}`, inNegative],
  ['open&!number setting', settingWithValue],
  [`setting ${GAP} open&!number`, settingWithValue],
  ['seed|steps|cfg|setting from&preposition number to number', setting],
  // One rule, so that "seed 5 cfg 4" is read from the left. "Two steps back" is a distance.
  [
    `seed|steps|cfg|rating|weight|setting punctuation|index? ${GAP} ${COMPARISON}? number stars? |
     (?<!motion ago) ${COMPARISON}? (number joiner? | number&!picture link) steps|step|cfg|stars|seed|setting (?!ago|before)`,
    setting,
  ],
  ['seed|steps|cfg|weight|setting auxiliary? open particle? to number', setting],
  [
    `highest|lowest (joiner? ${RANKED} weight? | index link ${RANKED}) | ${RANKED} done? ${GAP} highest|lowest`,
    extreme,
  ],
  // "With the cfg right down". In "where I turned the cfg down" it is an event.
  [
    `(?<!speaker .*) (?<!before|after .*) [${RANKED} !clauseEnd|number{0,4} particle&raise|lower] (clauseEnd | $)`,
    extreme,
  ],
  [`lora ${GAP} [${COMPARISON} number]`, setting],
  ['[highest|lowest] open{1,2} lora|weight', extreme],
  ['widest format?', ordered('aspect', 'highest')],
  ['tallest format?', ordered('aspect', 'lowest')],
  ['largest picture|medium', ordered('pixels', 'highest')],
  ['smallest picture|medium', ordered('pixels', 'lowest')],
  ...VERDICTS.map(([source, meaning]): [string, Read] => [source, () => meaning]),
  ['number by number | open', size],
  [
    'format? wide|tall|square joiner? format?',
    (words) => ({ filter: { kind: 'shape', shape: classIn(words, SHAPES) ?? 'wide' } }),
  ],
]);

const FROM_END = '(joiner? from|to joiner? determiner?)? fromEnd';
const COUNT = `(ordinal (${FROM_END} | (?!${FROM_END})) | fromEnd? nth number |
  number nth | oldest|newest|penultimate)`;
const ORDINALS = compileRules<Read>([
  ['oldest|newest|earlier link determiner number', counted(true)], // the older of the two
  ['open .* [oldest&adverb]', counted(true)], // the fox as it was AT FIRST
  [`but|determiner ${NOT_OBJECT} [earlier]`, counted(true)],
  [`(?=unspaced) ${COUNT} | ${COUNT} (?=.? add|remove|change|done)`, counted(true)], // where I FIRST added
  [
    `(determiner|possessive ${NOT_OBJECT} adverb|done? | before|after | ^ (?=. from)) [${COUNT}] (.* picture | (?!open))`,
    counted(true),
  ],
  [
    `(?<!open|preposition|determiner) [${COUNT}] (picture|medium | (?<=^ .) .{1,2} picture|medium | (?<=^ .{2,}) $)`,
    counted(true),
  ],
  [`(determiner|possessive ${NOT_OBJECT} adverb? | ^ (?=. $)) [${COUNT}]`, counted(false)], // the LAST supper
]);

/** Makes one word of each run that spells a filter or an order. A search counts nothing. */
export function mergeFilters(
  words: Word[],
  code: Language['code'],
  clock: Clock,
  counts: boolean,
): void {
  const merge = (parts: Word[], meaning: Meaning | undefined): void => {
    const [first] = parts;
    if (!first || !meaning) return;
    const classes: Word['classes'] = new Set(meaning.filter?.kind === 'time' ? ['time'] : []);
    const [text, tokens] = [joinWords(parts), parts.flatMap((part) => part.tokens)];
    const role = meaning.filter ? 'filter' : meaning.order ? 'order' : 'interjection';
    const merged = { ...first, text, tokens, classes, role, ...meaning } as const;
    if (role === 'interjection') classes.add('deadline');
    words.splice(
      words.indexOf(first),
      parts.length,
      role === 'interjection' ? merged : { ...merged, parts },
    );
  };
  for (const [parts, period] of datesIn(words, code, clock))
    merge(parts, inPart(period, parts, clock));
  applyRules(counts ? [...FILTERS, ...ORDINALS] : FILTERS, words, (run, read) => {
    merge(run, read(run, clock));
  });
}

function datesIn(words: Word[], code: Language['code'], clock: Clock): [Word[], Period][] {
  if (!namesDate(joinWords(words), code)) return [];
  let offset = 0;
  const ends = words.map((word, at) => (offset += word.text.length + +(at > 0 && !word.attached)));
  return findDates(joinWords(words), code, clock).flatMap(({ start, end, period, isMonth }) => {
    const [first, last] = [ends.findIndex((at) => at > start), ends.findIndex((at) => at >= end)];
    const parts = words.slice(first, last + 1);
    // "March" alone may be a parade, and "a segunda" is the second one.
    const isPlaced = isMonth
      ? is(words[first - 1], 'from', 'since', 'before', 'after')
      : parts.length > 1 || !is(parts[0], 'ordinal') || is(words[first - 1], 'preposition');
    return isPlaced && namesDate(joinWords(parts), code) ? [[parts, period]] : [];
  });
}
