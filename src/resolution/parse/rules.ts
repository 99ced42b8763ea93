// What is said in words and means a filter or an order: "the 50 step one", "three days ago".
import type { Language } from '../languages/language.js';
import {
  type Comparison,
  type Filter,
  FILTER_SYNTAX,
  RATIO,
  ratingFilter,
  SHAPES,
  timeFilter,
  type NumberField,
} from './filters.js';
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
import { classIn, is, joinWords, mergeWords, type Meaning, type Word } from './word.js';

type Read = (words: Word[], clock: Clock) => Meaning | undefined;

const UNITS = ['minute', 'hour', 'day', 'week', 'month', 'year'] as const;
const COMPARISONS = { equal: '=', above: '>', below: '<', atLeast: '>=', atMost: '<=' } as const;
const FIELDS = {
  seed: 'seed',
  steps: 'steps',
  step: 'steps',
  gave: 'rating',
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
const MAX_RUNNERS_UP = 10;
const MIN_SIDE_PIXELS = 64;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] =>
  Object.keys(table) as Key[];
const UNIT = UNITS.join('|');
const COMPARISON = keysOf(COMPARISONS).join('|');
const SETTING = 'seed|steps|cfg|weight|setting';
const RANKED = `${SETTING}|pixels|rating|lora`;
/** What may stand between a setting and its value: "cfg PUSHED RIGHT UP TO 11". */
const GAP = `auxiliary|link|preposition|joiner|determiner|adverb|to|particle|done|request|praise&!${RANKED}{0,6}`;
/** "Four stars OR MORE". */
const OR_SO =
  '(conjunction more|less (?!open&!stars | determiner|pronoun|adverb) | atLeast|atMost (?!number))?';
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
  const value = is(words[0], 'halfWeight') ? '0.5' : numbersIn(words).at(-1);
  // "The seed one" names no seed.
  if (!value || is(words.at(-1), 'picture', 'determiner')) return undefined;
  const comparison = comparisonIn(words);
  const filter: Filter = { kind: 'number', field: fieldIn(words), comparison, value };
  // What has no stars is not meant by "under three stars".
  const isLow = filter.field === 'rating' && comparison.startsWith('<');
  return { filter: isLow ? { kind: 'any', groups: [[filter, ratingFilter('>', 0)]] } : filter };
}

function comparisonIn(words: Word[]): Comparison {
  const orSo = words.find((_, at) => is(words[at - 1], 'conjunction'));
  if (orSo) return is(orSo, 'more') ? '>=' : '<=';
  return COMPARISONS[classIn(words, keysOf(COMPARISONS)) ?? 'equal'];
}

function extremeOf(by: NumberField, words: Word[]): Meaning {
  const from = classIn(words, ['lowest', 'lower', 'tallest']) ? 'lowest' : 'highest';
  const sure = !words.some(({ text }) => /^(?:high|low)$/.test(text));
  return { order: { by, from, sure } };
}
const extreme: Read = (words) => extremeOf(fieldIn(words), words);

/** "The second best". That is a guess, as two may tie for the best. */
function runnerUp(words: Word[]): Meaning | undefined {
  const [skip, order] = [Number(words[0]?.value) - 1, words.at(-1)?.order];
  if (!order || skip > MAX_RUNNERS_UP) return undefined;
  return { order: { ...order, skip, sure: false }, instead: [{ isGuess: true }] };
}

function ago(words: Word[], clock: Clock): Meaning | undefined {
  const unit = classIn(words, UNITS) ?? 'day';
  const count = is(words[0], 'this') ? 0 : Number(numbersIn(words)[0] ?? 1);
  if (classIn(words, ['few', 'otherDay']))
    return during(periodAgo(unit, FEW.least, clock, FEW.most));
  if (count > MAX_UNITS_AGO) return undefined;
  const period = periodAgo(unit, Math.round(count), clock);
  // "Two weeks ago" is likeliest to be meant to the day.
  if (period.likely) period.likely.likely = periodAgo('day', Math.round(7 * count), clock);
  return during(period);
}

function recent(words: Word[], clock: Clock): Period {
  const count = Number(numbersIn(words)[0] ?? (classIn(words, ['few']) ? FEW.most : 1));
  const unit = classIn(words, UNITS) ?? 'day';
  return recentPeriod(unit, Math.min(MAX_UNITS_AGO, Math.round(count)), clock);
}

function size(words: Word[]): Meaning | undefined {
  const sides = words.length === 1 ? joinWords(words).split('x') : numbersIn(words);
  const isSize = sides.length === 2 && sides.every((side) => Number(side) >= MIN_SIDE_PIXELS);
  if (isSize) return { filter: FILTER_SYNTAX.size.parse(sides.join('x')) };
  const shape = joinWords(words);
  return RATIO.test(shape) ? { filter: { kind: 'shape', shape } } : undefined;
}

/** "The 2048 ones". A side is a multiple of 8, as few other numbers are. */
function side([word]: Word[]): Meaning | undefined {
  const size = word?.value ?? '';
  const isSide = +size >= MIN_SIDE_PIXELS && +size % 8 === 0;
  return isSide ? { filter: { kind: 'size', size } } : undefined;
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

/** "Friday at 3pm" is about then, or as a guess that day. "Friday after 3pm" is the rest of it. */
function atClockTime({ from, to, at = new Date() }: Period, words: Word[]): Meaning {
  const side = classIn(words, ['before', 'after']);
  if (side) return during(side === 'before' ? { from, to: at } : { from: at, to });
  const about = { from: new Date(+at - HOUR_MS / 2), to: new Date(+at + HOUR_MS), at };
  return { ...during(about), instead: [{ ...during({ from, to }), isGuess: true }] };
}

function timeOfDay(words: Word[], clock: Clock): Meaning | undefined {
  const { filter } = words.find((word) => word.filter) ?? {};
  const meaning = filter?.kind === 'time' ? inPart(filter, words, clock) : undefined;
  return meaning?.instead && meaning;
}

/** "Before yesterday" and "not today" are periods too, and "I need it by Friday" is none. */
function openPeriod(words: Word[]): Meaning | undefined {
  const filter = words[1]?.filter;
  if (filter?.kind !== 'time') return undefined;
  if (is(words[0], 'deadline')) return {};
  return { filter: timeFilter(filter, classIn(words, ['after', 'since']) ?? 'before') };
}

/** "Until Friday" includes Friday. */
function throughPeriod([, day]: Word[]): Meaning | undefined {
  return day?.filter?.kind === 'time' ? during({ to: day.filter.at ?? day.filter.to }) : undefined;
}

const counted =
  (sure: boolean) =>
  (words: Word[]): Meaning => {
    const [first, second] = words;
    const count = (is(second, 'link') ? first : words.find(({ value }) => value))?.value;
    const from = classIn(words, ['fromEnd', 'newest', 'penultimate', 'earlier'])
      ? 'newest'
      : 'oldest';
    const skip = count ? Math.max(0, Number(count) - 1) : +is(first, 'penultimate', 'earlier');
    const [open, inBatches] = [is(first, 'earlier'), is(second, 'batch')];
    return { order: { by: 'index', from, skip, open, inBatches, sure } };
  };

/** The first rule that fits some words takes them. */
const FILTERS = compileRules<Read>([
  [`${keysOf(NAMED_PERIODS).join('|')} ago?`, named],
  [
    `(earlier subordinator | above) number|determiner ${UNIT} ago?`,
    (words, clock) => during({ to: recent(words, clock).from }),
  ],
  [
    `agoBefore determiner? number|few ${UNIT} ago? | determiner? number|few|determiner link? ${UNIT} ago|earlier`,
    ago,
  ],
  [`past number|few ${UNIT}`, (words, clock) => during(recent(words, clock))],
  ['past|this week|month|year | week|month|year past | otherDay', ago],
  // Not so in "yesterday's night market".
  [`time (preposition determiner)? ${DAY_PART} (?!open) | ${DAY_PART} link time`, timeOfDay],
  [
    '(newest|oldest open* picture? | ^ | (?=before) (?<!speaker .*)) [deadline&before|by time]',
    throughPeriod,
  ],
  ['before|after|since|negation|deadline time', openPeriod],
  ['firstDay', (_, clock) => ({ filter: { kind: 'time', firstDayBy: clock } })],

  [`[${UNWANTED} preposition|to determiner|possessive? negative] (?!open)`, inNegative],
  [`hyphen hyphen negation ${UNWANTED}`, inNegative],
  [`negative (link|auxiliary | punctuation&!clauseEnd) ${UNWANTED}`, inNegative],
  ['open&!number setting', settingWithValue],
  [`setting ${GAP} open&!number`, settingWithValue],
  [`${SETTING} from&preposition number to number`, setting],
  // In "with the cfg up to 8" it was turned up, but "cfg up to 8" is a limit.
  [
    `((?<=determiner) ${SETTING} | ${SETTING} done) ${GAP} atMost&raise number`,
    (words) => setting(words.filter((word) => !is(word, 'atMost'))),
  ],
  // One rule, so that "seed 5 cfg 4" is read from the left. "Two steps back" is a distance.
  [
    `${SETTING}|rating punctuation|index? ${GAP} ${COMPARISON}? number ${OR_SO} stars? ${OR_SO} (?!steps|step (?!${GAP} number)) |
     (?<!motion ago) ${COMPARISON}? (number (joiner | conjunction more|less)? | number&!picture link)
     steps|step|cfg|stars|seed|setting ${OR_SO} (?!ago|before|after)`,
    setting,
  ],
  [
    `highest|lowest (joiner? ${RANKED}|step weight? | index link ${RANKED}) | ${RANKED} ${GAP} highest|lowest (?!open&!amount|weight)`,
    extreme,
  ],
  // "With the cfg right down". In "where I turned the cfg down" it is an event.
  [
    `(?<!speaker .*) (?<!before|after .*) [${RANKED} !clauseEnd|number{0,4} particle&raise|lower] (clauseEnd | $)`,
    extreme,
  ],
  ['halfWeight', setting],
  [`gave pronoun? article? number stars? ${OR_SO} (?!open|number)`, setting],
  [`lora [${GAP} ${COMPARISON}? number] (?!open&!weight)`, setting],
  ['[highest|lowest] (open link article)? open{1,2} lora|weight', extreme],
  ['widest|tallest format?', (words) => extremeOf('aspect', words)],
  ['largest|smallest picture|medium', (words) => extremeOf('pixels', words)],
  ...VERDICTS.map(([source, meaning]): [string, Read] => [source, () => meaning]),
  ['ordinal joiner? Order', runnerUp],
  ['number by number | open', size],
  ['[number] wide|tall|square|pixels|several', side],
  [
    'format? wide|tall|square joiner? format?',
    (words) => ({ filter: { kind: 'shape', shape: classIn(words, SHAPES) ?? 'wide' } }),
  ],
]);

const FROM_END = '(joiner? from|to joiner? determiner?)? fromEnd';
const COUNT = `(ordinal (${FROM_END} | (?!${FROM_END})) | fromEnd? nth number |
  number nth | oldest|newest|penultimate)`;
const SURE_COUNTS = [
  'oldest|newest|earlier|ordinal link determiner number', // the older of the two
  'determiner [ordinal batch] (?!open)',
  '[newest] tilde',
  // what I STARTED WITH today
  '[start (particle|trailingNegation? link|on)?] (picture|medium|preposition? determiner? time | (?<=link | link what speaker .) $)',
  `but|determiner ${NOT_OBJECT} [earlier]`,
  `(?=unspaced) ${COUNT} | ${COUNT} (?=.? add|remove|change|done)`, // where I FIRST added
  `(determiner|possessive ${NOT_OBJECT} adverb|done? | before|after | ^ (?=. (from | link determiner))) [${COUNT}] (.* picture | (?!open))`,
  `(?<!open|preposition|determiner) [${COUNT}] (picture|medium | (?<=^ .) .{1,2} picture|medium | (?<=^ .{2,}) $)`,
];
const ORDINALS = compileRules<Read>([
  ...SURE_COUNTS.map((source): [string, Read] => [source, counted(true)]),
  [`(determiner|possessive ${NOT_OBJECT} adverb? | ^ | time joiner) [${COUNT}]`, counted(false)], // the LAST supper
]);

/** Makes one word of each run that spells a filter or an order. A search counts nothing. */
export function mergeFilters(
  words: Word[],
  code: Language['code'],
  clock: Clock,
  counts: boolean,
): void {
  const merge = (parts: Word[], meaning: Meaning | undefined): void => {
    const classes: Word['classes'] = new Set(meaning?.filter?.kind === 'time' ? ['time'] : []);
    if (is(parts[0], 'kin')) classes.add('kin');
    const role = meaning?.filter ? 'filter' : meaning?.order && 'order';
    if (role) mergeWords(words, parts, { classes, role, parts, ...meaning });
    else if (meaning)
      mergeWords(words, parts, { classes: classes.add('deadline'), role: 'interjection' });
  };
  for (const [parts, period] of datesIn(words, code, clock))
    merge(parts, period.at ? atClockTime(period, parts) : inPart(period, parts, clock));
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
