// The index only narrows. Whatever it leaves out must be what scoring would have left out too.
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import {
  asked,
  inPages,
  patternFor,
  ranksOf,
  step,
} from '../src/resolution/rank/patterns.fixture.js';
import { append } from './support/append.js';
import { importBuilt } from './support/built.js';
import { startService } from './support/service.js';

/** More than the newest rows that are scanned before the GIN index is asked. */
const COUNT = 2600;
const LONG_WORD = `${'x'.repeat(3000)}tail`;
const SEEDS = [
  ...['-1', '0', '0.5', '5', '5.5', '9', '10', '100', '4294967295', '9007199254740992'],
  ...['9007199254740993', '18446744073709551615'],
];

let service, built, entries, indexedSession;

const found = async (q) =>
  (await service.get('/search', { q })).data.items.map(({ sessionId, index }) => sessionId + index);

beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
  const steps = fc.sample(step, { seed: 3, numRuns: COUNT }).map(({ prompt, back }, index) => ({
    prompt,
    parameters: { steps: index % 3 },
    ...(back > 0 && index >= back && { operation: 'edit', parentIndex: index - back }),
  }));
  await append(service, 'mixed', steps);
  const indices = [...steps.keys()].filter((index) => index % 13 === 0);
  await service.post('/sessions/mixed/erasures', { indices, apply: true });

  const modules = ['rank/scope', 'corpus/indexed-corpus', 'corpus/entry-reader'];
  built = Object.assign(
    {},
    ...(await Promise.all(modules.map((m) => importBuilt(`resolution/${m}.js`)))),
  );
  const provider = (module, name) => service.provider(`resolution/${module}.repository.js`, name);
  const index = {
    rows: await provider('index/search-rows', 'SearchRowsRepository'),
    counts: await provider('index/term-counts', 'TermCountsRepository'),
    words: await provider('index/words', 'WordsRepository'),
  };
  const repository = await provider('corpus/entries', 'EntriesRepository');
  const [{ key }] = await service.query('SELECT key FROM sessions');
  indexedSession = () => new built.IndexedCorpus(index, new built.EntryReader(repository), key);
  entries = await indexedSession().entriesAt(
    steps.map((_, at) => ({ sessionKey: key, index: at })),
  );
});
afterAll(() => service.stop());

it('gives, page by page, what scoring every iteration would', async () => {
  const { Scope, scoreOf, bestFirst } = built;
  for (const [turn, text] of fc.sample(asked, { seed: 7, numRuns: 60 }).entries()) {
    const filters =
      turn % 3 ? [] : [{ kind: 'number', field: 'steps', comparison: '>', value: '1' }];
    const pattern = patternFor(...text);
    const expected = entries
      .filter(({ index }) => filters.length === 0 || index % 3 === 2)
      .map((entry) => ({ ...entry, score: scoreOf(pattern, entry) }))
      .filter(({ score }) => score > 0)
      .sort(bestFirst);
    const matches = await inPages(await new Scope(indexedSession()).where(filters), pattern, 400);
    expect([text, ranksOf(matches)]).toEqual([text, ranksOf(expected)]);
  }
});

it('finds phrases and words past what a tsvector can hold', async () => {
  await service.record(
    'long',
    `${'ox yak '.repeat(300)}ox emu`,
    `${'雪'.repeat(17_000)} gnu ibis`,
    `a ${LONG_WORD}`,
  );
  expect(await found('"ox emu"')).toEqual(['long0']);
  expect(await found('"gnu ibis"')).toEqual(['long1']);
  expect(await found('x'.repeat(60))).toEqual(['long2']);
  expect(await found('xxxtail')).toEqual(['long2']);
});

it.each([
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['', (order) => order === 0],
  ['>=', (order) => order >= 0],
  ['>', (order) => order > 0],
])('finds the seeds that are %s a bound, in a session and in the library', async (sign, holds) => {
  const sessionId = 'seeds';
  await service.delete(`/sessions/${sessionId}`);
  await append(
    service,
    sessionId,
    SEEDS.map((seed) => ({ prompt: 'dice', parameters: { seed } })),
  );
  for (const [at, bound] of SEEDS.entries()) {
    const expected = [...SEEDS.keys()]
      .filter((own) => holds(own - at))
      .map((own) => sessionId + own);
    for (const where of ['', `session:${sessionId}`]) {
      const q = `seed:${sign}${bound} ${where}`;
      expect([q, await found(q)]).toEqual([q, expected.toReversed()]);
    }
  }
});
