import { describe, expect, it } from '@jest/globals';
import { parseReference } from './reference.js';

function failureOf(reference) {
  try {
    return parseReference(reference);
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
    expect(parseReference(reference)).toEqual({ kind: 'index', index: 3, version: false });
  });

  it.each([-1, '-1', '#-1', 'iteration -1'])('keeps the sign of %j', (reference) => {
    expect(parseReference(reference)).toMatchObject({ kind: 'index', index: -1 });
  });

  it.each(['version 3', 'Versão 3', 'the version 3', '版本3', 'バージョン3'])(
    'marks %j as a version',
    (reference) => {
      expect(parseReference(reference)).toEqual({ kind: 'index', index: 3, version: true });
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
    ['first image', { kind: 'first' }],
    ['the first one we made', { kind: 'first' }],
    ['@current', { kind: 'current' }],
    ['@Previous', { kind: 'previous' }],
    ['the @previous one', { kind: 'previous' }],
    ['@client-pick', { kind: 'label', label: 'client-pick' }],
    ['@FINAL', { kind: 'label', label: 'final' }],
    ['@one', { kind: 'label', label: 'one' }],
    ['@2', { kind: 'label', label: '2' }],
    ['@v1.2', { kind: 'label', label: 'v1.2' }],
  ])('reads %j as a keyword', (reference, keyword) => {
    expect(parseReference(reference)).toEqual(keyword);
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
    'final',
    'currant',
    '@artist style',
    'the one',
    '(',
    '\\',
    '🦊',
    'constructor',
    '"unbalanced',
  ])('reads %j as text', (reference) => {
    expect(parseReference(reference)).toEqual({ kind: 'text', text: reference, quoted: false });
  });

  it.each([
    ['"1984"', '1984'],
    [' "first" ', 'first'],
    ['“last”', 'last'],
    ['"@final"', '@final'],
    ['"""', '"'],
  ])('reads %j as quoted text', (reference, text) => {
    expect(parseReference(reference)).toEqual({ kind: 'text', text, quoted: true });
  });

  it.each([
    ['last', "'latest'"],
    ['the last one', "'latest'"],
    ['Newest', "'latest'"],
    ['most recent', "'latest'"],
    ['lastest', "'latest'"],
    ['latset', "'latest'"],
    ['último', "'latest'"],
    ['a última imagem', "'latest'"],
    ['最新', "'latest'"],
    ['最后一张', "'latest'"],
    ['最初のやつ', "'first'"],
    ['oldest', "'first'"],
    ['earliest', "'first'"],
    ['frist', "'first'"],
    ['primeiro', "'first'"],
    ['previous', "'@previous'"],
    ['the one before', "'@previous'"],
    ['current', "'@current'"],
    ['next', 'an index'],
    ['the second one', 'an index'],
    ['second to last', "'latest~1'"],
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
