import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { append } from './support/append.js';
import { startService } from './support/service.js';

/** Too many to keep in memory, so the index narrows them. It looks at the newest 2,000 first. */
const COUNT = 8200;
const EDGES = [0, COUNT - 2001, COUNT - 2000, COUNT - 1];
const CHAIN = { first: 3000, last: 3600 };

let service;

const resolve = async (reference) =>
  (await service.get('/sessions/large/resolve', { reference })).body;
const chosen = async (reference) => {
  const { data, code } = await resolve(reference);
  return code ?? [data.resolvedIndex, ...data.alternatives.map(({ index }) => index)];
};

function promptAt(index) {
  if (EDGES.includes(index)) return { prompt: `red kite ${index}` };
  if (index === 7) return { prompt: 'the one with the grey heron' };
  if (index === CHAIN.first) return { prompt: 'a cabin' };
  if (index > CHAIN.first && index <= CHAIN.last) return { prompt: 'sharpen', operation: 'edit' };
  return { prompt: index % 10 === 1 ? `grey heron ${index}` : 'kite, red' };
}

beforeAll(async () => {
  service = await startService();
  await append(
    service,
    'large',
    Array.from({ length: COUNT }, (_, index) => promptAt(index)),
  );
});
afterAll(() => service.stop());

it('finds a phrase wherever it is, among prompts that have its words apart', async () => {
  expect(await chosen('red kite')).toEqual(EDGES.toReversed());
  expect((await resolve('red kite 0')).data.iteration.timestamp).toBe('2026-01-01T00:00:00.007Z');
});

it('puts an old prompt that has the whole reference before many that have its core', async () => {
  expect(await chosen('the one with the grey heron')).toEqual([7]);
});

it('goes on past the first query, and loses no match', async () => {
  const indices = [];
  for (let cursor; cursor !== null;) {
    const query = { q: '"grey heron"', sessionId: 'large', limit: 200, ...(cursor && { cursor }) };
    const { data } = await service.get('/search', query);
    indices.push(...data.items.map(({ index }) => index));
    cursor = data.nextCursor;
  }
  const all = Array.from({ length: COUNT }, (_, index) => index);
  expect(indices).toEqual(
    all.filter((index) => promptAt(index).prompt.includes('heron')).reverse(),
  );
});

it('finds the start of a long chain of edits', async () => {
  expect(await chosen('cabin')).toEqual([CHAIN.first]);
});

it('sees a label, a name and a parent as soon as they change', async () => {
  const before = 'before I added the heron 51';
  expect([await chosen('the keeper'), await chosen('the flux one'), await chosen(before)]).toEqual([
    'NO_MATCH',
    'NO_MATCH',
    [50],
  ]);
  await service.put('/sessions/large/labels/keeper', { iterationIndex: 9 });
  expect(await chosen('the keeper')).toEqual([9]);
  await service.patch('/sessions/large/iterations/51', { parentIndex: 20 });
  expect(await chosen(before)).toEqual([20]);
  await service.record('large', { prompt: 'a crow', parameters: { model: 'flux1-dev' } });
  expect(await chosen('the flux one')).toEqual([COUNT]);
});
