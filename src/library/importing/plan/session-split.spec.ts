import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { sessionIdOf, sessionNameOf } from './session-split.js';

const nameOf = (path, choice, timestamp = new Date(0)) =>
  sessionNameOf(
    { image: { name: `/art/out/${path}` }, timestamp },
    { base: '/art/out', ...choice },
  );
const UUID = '3f2a9c1e-7041-4123-9b0d-5e6f7a8b9c02';

describe('sessionNameOf', () => {
  it.each([
    ['a/1.png', {}, 'out'],
    ['a/1.png', { session: 'mine' }, 'mine'],
    ['1.png', { split: 'folder' }, 'out'],
    ['a/b/1.png', { split: 'folder' }, 'a/b'],
    ['out/1.png', { split: 'folder' }, 'out/out'],
    ['a/1.png', { split: 'folder', session: 'mine' }, 'mine-a'],
  ])('puts %s with %j in %s', (path, choice, name) => {
    expect(nameOf(path, choice)).toBe(name);
  });

  it.each([
    ['castle_00012_.png', 'castle'],
    ['castle (2).png', 'castle'],
    ['castle2.png', 'castle'],
    ['castle.png', 'castle'],
    ['castle_v2.png', 'castle'],
    ['castle V1.5.png', 'castle'],
    ['tel-aviv2.png', 'tel-aviv'],
    ['sd3_castle_00001_.png', 'sd3_castle'],
    [`ana_red_castle_${UUID}_0.png`, 'ana_red_castle'],
    [`a/${UUID}.png`, 'a'],
    ['a/00012-1234567890.png', 'a'],
    ['a/2026-03-14_10-00-00_1234.png', 'a'],
  ])('takes the prefix of %s to be %s', (path, name) => {
    expect(nameOf(path, { split: 'prefix' })).toBe(name);
  });

  it('ends a day at local midnight', () => {
    const dayOf = (...time) => nameOf('1.png', { split: 'day' }, new Date(2026, 2, ...time));
    expect([dayOf(14, 23, 59), dayOf(15, 0, 0)]).toEqual(['2026-03-14', '2026-03-15']);
  });
});

describe('sessionIdOf', () => {
  it('keeps a valid name, and the letters of another', () => {
    expect(sessionIdOf('a-b')).toBe('a-b');
    expect(sessionIdOf('Château 2')).toMatch(/^Chateau-2-[\da-f]{8}$/);
  });

  it('keeps names apart that differ only in what an id cannot hold', () => {
    const names = [
      'a b',
      'a-b',
      'a/b',
      'á b',
      '猫',
      '犬',
      `${'x'.repeat(200)}1`,
      `${'x'.repeat(200)}2`,
    ];
    expect(new Set(names.map(sessionIdOf)).size).toBe(names.length);
  });

  it('gives a valid id for any name', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (name) => {
        expect(sessionIdOf(name)).toMatch(SESSION_ID.pattern);
      }),
      { seed: 3 },
    );
  });
});
