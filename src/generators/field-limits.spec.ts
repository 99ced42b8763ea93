import { expect, it } from '@jest/globals';
import { INFOTEXT, readPng, readSidecar } from './generator-file.fixture.js';

const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, n]));
const json = (rest) => JSON.stringify({ prompt: 'a heron', ...rest });
const settings = Object.keys(fields(10_001)).map((key) => `, ${key}: 1`);

it.each([
  ['at the top', () => readSidecar('a.json', json(fields(10_000)))],
  ['further down', () => readSidecar('a.json', json({ parameters: fields(10_001) }))],
  ['in a string', () => readSidecar('a.json', json({ info: JSON.stringify(fields(10_001)) }))],
  ['in all', () => readSidecar('a.json', json({ list: Array(400_000).fill({ a: 1 }) }))],
  ['in a chunk', () => readPng({ parameters: INFOTEXT + settings.join('') })],
])('does not read too many fields %s, and says so', (_, read) => {
  const { prompt, warnings } = read();
  expect(prompt).toBe('');
  expect(warnings[0]).toContain('over 10,000 fields');
});

it('reads records that are each within the limit', () => {
  const text = json({ ...fields(9_997), one: fields(10_000), other: fields(10_000) });
  expect(readSidecar('a.json', text).prompt).toBe('a heron');
});
