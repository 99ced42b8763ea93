import { describe, expect, it } from '@jest/globals';
import { parseReference } from './parse-query.js';

/** A Tuesday. */
const CLOCK = { now: new Date('2026-03-17T15:00:00Z'), timeZone: 'UTC' };

const parse = (reference) => parseReference(reference, CLOCK);
const positionOf = (reference) => parse(reference).position;
const filtersOf = (reference, clock = CLOCK) =>
  parseReference(reference, clock).phrases.flatMap(({ filter }) => filter ?? []);

function failureOf(reference) {
  try {
    return parse(reference);
  } catch (error) {
    return { code: error.code, message: error.message };
  }
}

describe('parseReference', () => {
  it.each([
    3,
    '3',
    ' 3 ',
    '+3',
    '03',
    '#3',
    '# 3',
    '３',
    'iteration 3',
    'Iteration #3',
    'iteração 3',
    'ITERACAO 3',
    'a iteração 3',
    'index 3',
    'number 3',
    'iteration number 3',
    'image 3',
    'show me iteration 3, please',
    'go back to #3',
    'the user wants #3',
    'use iteration 3 as the base',
    'iteration3',
    'iteration no. 3',
  ])('reads %j as index 3', (reference) => {
    expect(positionOf(reference)).toMatchObject({ kind: 'index', index: 3, version: false });
  });

  it.each([-1, '-1', '#-1', 'iteration -1'])('keeps the sign of %j', (reference) => {
    expect(positionOf(reference)).toMatchObject({ kind: 'index', index: -1 });
  });

  it.each(['version 3', 'v3', 'Versão 3', 'the version 3', '版本3', 'バージョン3'])(
    'marks %j as a version',
    (reference) => {
      expect(positionOf(reference)).toMatchObject({ kind: 'index', index: 3, version: true });
    },
  );

  it.each([
    ['latest', { kind: 'latest', back: 0 }],
    ['  LATEST ', { kind: 'latest', back: 0 }],
    ['the latest version', { kind: 'latest', back: 0 }],
    ['the latest render', { kind: 'latest', back: 0 }],
    ['latest render', { kind: 'latest', back: 0 }],
    ['can you show me the latest one?', { kind: 'latest', back: 0 }],
    ['latest~2', { kind: 'latest', back: 2 }],
    ['Latest ~ 2', { kind: 'latest', back: 2 }],
    ['first', { kind: 'first' }],
    ['the first one', { kind: 'first' }],
    ['the very first image', { kind: 'first' }],
    ['the first image of the whole session', { kind: 'first' }],
    ['the last one in this project', { kind: 'latest', back: 0 }],
    ['first image', { kind: 'first' }],
    ['the first one we made', { kind: 'first' }],
    ['@current', { kind: 'current' }],
    ['@Previous', { kind: 'previous' }],
    ['the @previous one', { kind: 'previous' }],
    ['@client-pick', { kind: 'label', label: 'client-pick' }],
    ['@FINAL', { kind: 'label', label: 'final' }],
    ['label:final', { kind: 'label', label: 'final' }],
    ['most recent', { kind: 'latest', back: 0 }],
    ['the last one', { kind: 'latest', back: 0 }],
    ['a última imagem', { kind: 'latest', back: 0 }],
    ['最后一张', { kind: 'latest', back: 0 }],
    ['second to last', { kind: 'latest', back: 1 }],
    ['two versions ago', { kind: 'latest', back: 2 }],
    ['the original', { kind: 'first' }],
    ['最初のやつ', { kind: 'first' }],
    ['the third one', { kind: 'index', index: 2 }],
    ['the previous one', { kind: 'previous' }],
    ['@one', { kind: 'label', label: 'one' }],
    ['@2', { kind: 'label', label: '2' }],
    ['@v1.2', { kind: 'label', label: 'v1.2' }],
  ])('reads %j as a keyword', (reference, keyword) => {
    expect(positionOf(reference)).toMatchObject(keyword);
  });

  it.each([
    '3d render',
    '3 cats',
    '4k',
    '1.5',
    '16:9',
    '100%',
    'the one with 1984',
    'first light',
    "I'm after the vampire one",
    'the last supper',
    'latest fashion',
    'fist',
    'all/1',
    'currant',
    '@artist style',
    'the one',
    '(',
    '\\',
    '🦊',
    'constructor',
    '"unbalanced',
  ])('reads %j as text', (reference) => {
    expect(positionOf(reference)).toBeUndefined();
  });

  it.each([
    ['"1984"', '1984'],
    [' "first" ', 'first'],
    ['“last”', 'last'],
    ['"@final"', '@final'],
    ['"""', '"'],
  ])('reads %j as quoted text', (reference, text) => {
    expect(parse(reference)).toMatchObject({ text, quoted: true });
    expect(positionOf(reference)).toBeUndefined();
  });

  it.each([
    ['last', "'latest'"],
    ['Newest', "'latest'"],
    ['lastest', "'latest'"],
    ['latset', "'latest'"],
    ['último', "'latest'"],
    ['最新', "'latest'"],
    ['oldest', "'first'"],
    ['earliest', "'first'"],
    ['frist', "'first'"],
    ['primeiro', "'first'"],
    ['previous', "'@previous'"],
    ['the one before that', "'@previous'"],
    ['current', "'@current'"],
    ['next', 'an index'],
    ['HEAD~1', "'latest~2'"],
    ['latest~', "'latest~2'"],
    ['latest~-1', "'latest~2'"],
    ['latest-1', "'latest~2'"],
  ])('refuses %j and advises %s', (reference, advice) => {
    const { code, message } = failureOf(reference);
    expect(code).toBe('INVALID_KEYWORD');
    expect(message).toContain(`Use ${advice}`);
    expect(message).toContain('double quotes');
  });

  it.each([1.5, NaN, Infinity, '', '  ', '""', '" "'])('refuses %j as invalid', (reference) => {
    expect(failureOf(reference).code).toBe('VALIDATION_FAILED');
  });
});

describe('filters', () => {
  const number = (field, value, comparison = '=') => ({ kind: 'number', field, value, comparison });

  it.each([
    ['seed:18446744073709551615', number('seed', '18446744073709551615')],
    ['the seed was 42', number('seed', '42')],
    ['the one with seed 23', number('seed', '23')],
    ['cfg 3,5', number('cfg', '3.5')],
    ['the 50-step one', number('steps', '50')],
    ['steps:>=30', number('steps', '30', '>=')],
    ['more than thirteen steps', number('steps', '13', '>')],
    ['guidance of 6.5', number('cfg', '6.5')],
    ['四十步的那张', number('steps', '40')],
    ['the five star one', number('rating', '5')],
    ['lora:"ink wash"', { kind: 'name', field: 'lora', value: 'ink wash' }],
    ['-model:flux', { kind: 'name', field: 'model', negated: true }],
    ['832 by 1216', { kind: 'size', size: '832x1216' }],
    ['portrait orientation', { kind: 'shape', shape: 'tall' }],
  ])('reads %j', (reference, filter) => {
    expect(filtersOf(reference)).toMatchObject([filter]);
  });

  it.each([
    ["yesterday's", '2026-03-16', '2026-03-17'],
    ['three days ago', '2026-03-14', '2026-03-15'],
    ['há três dias', '2026-03-14', '2026-03-15'],
    ['三天前的', '2026-03-14', '2026-03-15'],
    ['last Friday', '2026-03-13', '2026-03-14'],
    ['the one from December 25th', '2025-12-25', '2025-12-26'],
    ['the one from February', '2026-02-01', '2026-03-01'],
    ['this week', '2026-03-16', '2026-03-23'],
    ['last week', '2026-03-04', '2026-03-16'],
    ['on:2026-02', '2026-02-01', '2026-03-01'],
    ['after:yesterday', '2026-03-17', undefined],
    ['before yesterday', undefined, '2026-03-16'],
  ])('reads %j as a period', (reference, from, to) => {
    const [filter] = filtersOf(reference);
    expect([filter.from, filter.to]).toEqual([from, to].map((day) => day && new Date(day)));
  });

  it('tells days in the given zone, also where its clocks change', () => {
    const clock = { now: new Date('2026-03-10T02:00:00Z'), timeZone: 'America/New_York' };
    const day = { from: new Date('2026-03-08T05:00:00Z'), to: new Date('2026-03-09T04:00:00Z') };
    for (const reference of ['yesterday', 'on:2026-03-08', 'the one from Sunday']) {
      expect(filtersOf(reference, clock)).toMatchObject([day]);
    }
  });

  it.each(['I need the fog one by Friday', 'stone steps', 'a sun hat', 'the march of ants'])(
    'finds none in %j',
    (reference) => expect(filtersOf(reference)).toEqual([]),
  );

  it.each(['steps:many', 'on:2026-02-30', 'shape:round'])(
    'says what is wrong with %j',
    (reference) => {
      expect(parse(reference).fault.message).toMatch(/takes .+ is not that/);
    },
  );
});

it.each([
  ['2026-03-13', '2026-03-07'],
  ['2026-03-14', '2026-03-14'],
  ['2026-03-15', '2026-03-14'],
  ['2026-03-17', '2026-03-14'],
])('on %s, takes the weekend to begin on %s', (today, saturday) => {
  const clock = { now: new Date(`${today}T12:00:00Z`), timeZone: 'UTC' };
  const from = new Date(saturday);
  const to = new Date(+from + 2 * 86_400_000);
  expect(filtersOf('the one from the weekend', clock)).toEqual([{ kind: 'time', from, to }]);
});
