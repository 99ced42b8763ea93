import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import pg from 'pg';
import { append } from './support/append.js';
import { importBuilt } from './support/built.js';
import { eventually } from './support/command.js';
import { newLibrary, query, SERVER_URL } from './support/library.js';
import { startService } from './support/service.js';

const COUNT = 900;
const TABLES = ['search_rows', 'term_counts'];

let library, service, built;

async function storedIndex() {
  const [digests] = await service.query(
    `SELECT ${TABLES.map(
      (table) =>
        `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${table} t) AS ${table}`,
    ).join()}, (SELECT count(*) FROM words) AS words`,
  );
  return digests;
}

const pending = () => service.query('SELECT * FROM index_rebuilds');
const found = async (q) =>
  (await service.get('/search', { q })).data.items.map(({ index }) => index);

async function restart() {
  await service.stop();
  service = await startService({ library });
}

beforeAll(async () => {
  library = await newLibrary({ demo: false });
  service = await startService({ library });
  const drafts = Array.from({ length: COUNT }, (_, index) => ({
    prompt: index === COUNT - 1 ? 'add a walrus' : `harbour, boat${index}`,
    operation: index === COUNT - 1 ? 'edit' : 'generate',
    parameters: { seed: index, model: `model-${index % 3}` },
  }));
  await append(service, 'port', drafts);
  built = await storedIndex();
});

afterAll(async () => {
  await service.stop();
  await library.remove();
});

it('rebuilds what another version wrote, through restarts, and answers rightly meanwhile', async () => {
  await service.query('UPDATE index_version SET version = 0');
  // Only the first step is let through, or the rebuild might end before the next restart.
  const { RebuildsRepository } = await importBuilt('resolution/index/rebuilds.repository.js');
  const { takeStep } = RebuildsRepository.prototype;
  const steps = jest
    .spyOn(RebuildsRepository.prototype, 'takeStep')
    .mockImplementationOnce(takeStep)
    .mockRejectedValue(new Error('The connection was lost.'));
  try {
    await restart();
    await eventually(() => steps.mock.calls.length > 1);
    expect(await pending()).not.toEqual([]);
    await service.stop();
  } finally {
    steps.mockRestore();
  }
  await restart();
  expect(await found('boat898 walrus')).toEqual([COUNT - 1]);
  expect(await found('seed:>897')).toEqual([899, 898]);
  expect(await storedIndex()).toEqual(built);
});

it('starts a rebuild again that the schema before left half done', async () => {
  await service.query(`
    DELETE FROM search_rows WHERE index >= 200;
    ALTER TABLE index_rebuilds DROP id, DROP indices, ADD next_index integer NOT NULL,
      ADD CONSTRAINT index_rebuilds_pkey PRIMARY KEY (session_key);
    INSERT INTO index_rebuilds SELECT key, 200 FROM sessions;
    DELETE FROM pentimento_migrations WHERE timestamp = 1798940000000`);
  await restart();
  expect(await found('boat898 walrus')).toEqual([COUNT - 1]);
  expect(await storedIndex()).toEqual(built);
});

it('has the index in step by the time it answers a large erasure, and its undo', async () => {
  const indices = [...Array(500).keys()];
  const { headers } = await service.post('/sessions/port/erasures', { indices, apply: true });
  expect(await service.query('SELECT min(index) FROM search_rows')).toEqual([{ min: 500 }]);
  expect(await service.query(`SELECT FROM all_words WHERE word = 'boat499'`)).toEqual([]);
  await service.post(`/activity/${headers.get('pentimento-action')}/undo`);
  expect(await storedIndex()).toEqual(built);
});

it('rebuilds unasked, and keeps what is written meanwhile', async () => {
  await service.query('UPDATE index_version SET version = 0');
  await restart();
  await service.delete('/sessions/port/iterations/897');
  await service.patch('/sessions/port/iterations/896', { rating: 5 });
  await service.record('port', { prompt: 'add a gull', operation: 'edit' });
  await eventually(async () => (await pending()).length === 0);
  expect(await found('gull walrus harbour')).toEqual([COUNT]);
  expect(await found('rating:5')).toEqual([896]);
  const { models } = (await service.get('/facets')).data;
  expect(models.map(({ count }) => count)).toEqual([300, 300, 299]);
});

(SERVER_URL ? it : it.skip)('empties the index without a deadlock beside a reader', async () => {
  const { DATABASE_URL } = library.env;
  await service.query('UPDATE index_version SET version = 0');
  const reader = new pg.Client(DATABASE_URL);
  await reader.connect();
  await reader.query('BEGIN; SELECT FROM all_words');

  const restarted = restart();
  const waiting = "SELECT FROM pg_locks WHERE relation = 'all_words'::regclass AND NOT granted";
  await eventually(async () => (await query(DATABASE_URL, waiting)).length > 0);
  await reader.query('SELECT FROM all_search_rows; COMMIT');
  await reader.end();
  await restarted;
  expect(await found('boat898 walrus')).toContain(COUNT - 1);
});

it('forgets a name with the last iteration that has it', async () => {
  const [{ index }] = await service.record('port', { prompt: 'a', parameters: { model: 'rare' } });
  const counted = () => service.query(`SELECT count FROM term_counts WHERE term = ':model rare'`);
  expect(await counted()).toEqual([{ count: 1 }]);
  await service.delete(`/sessions/port/iterations/${index}`);
  expect(await counted()).toEqual([]);
});

it('answers rightly after a move that was cut off between its commit and its indexing', async () => {
  const resolve = (id) => service.get(`/sessions/${id}/resolve`, { reference: 'heron' });
  await service.record('marsh', 'a heron', 'a frog');
  await service.record('lake', 'a swan');
  expect([(await resolve('marsh')).status, (await resolve('lake')).status]).toEqual([200, 404]);

  const path = 'resolution/index/rebuilds.repository.js';
  const steps = jest.spyOn(await service.provider(path, 'RebuildsRepository'), 'takeStep');
  steps.mockRejectedValue(new Error('The connection was lost.'));
  const moved = await service.post('/sessions/marsh/moves', { indices: [0], to: 'lake' });
  expect([moved.data.moved, (await pending()).length]).toEqual([[{ from: 0, to: 1 }], 2]);
  steps.mockRestore();

  expect((await resolve('lake')).data.resolvedIndex).toBe(1);
  expect(await found('heron')).toEqual([1]);
  expect(await pending()).toEqual([]);
  expect((await resolve('marsh')).status).toBe(404);
});
