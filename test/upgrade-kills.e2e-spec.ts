import { readFile } from 'node:fs/promises';
import { afterAll, expect, it } from '@jest/globals';
import pg from 'pg';
import { unbundle } from './releases/folder-bundle.js';
import { RELEASES } from './releases/releases.js';
import { lookUps, storedSessions } from './releases/sample-library.js';
import { importBuilt } from './support/built.js';
import { preloading, run } from './support/command.js';
import { newLibrary, query, SERVER_URL } from './support/library.js';
import { restClient, startService } from './support/service.js';

const COUNT = 2500;
/** One start after another: in a migration, and at each stage of a rebuild's uncommitted step. */
const KILLS = [
  ['CREATE TABLE search_rows', 1],
  ['INSERT INTO search_rows', 2],
  ['UPDATE index_rebuilds', 2],
  ['DELETE FROM index_rebuilds', 1],
];
/** A session of the first release, large enough for a rebuild to take several steps. */
const LARGE_SESSION = `
  WITH session AS (
    INSERT INTO public.sessions (id, name, iteration_count, created_at, updated_at)
    VALUES ('large', 'large', ${COUNT}, now(), now()) RETURNING key
  ) INSERT INTO public.iterations (session_key, index, prompt, width, height, parameters, timestamp, erased)
    SELECT key, n, '', 64, 64, json_build_object('seed', n, 'model', 'm' || n % 2), now(), false
    FROM session, generate_series(0, ${COUNT - 1}) AS n`;

const { path, json } = RELEASES.find(({ version }) => version === '0.1.0');
const engine = SERVER_URL ? 'server' : 'embedded';
let library, service;

afterAll(async () => {
  await service?.stop();
  await library.remove();
});

async function writeAsFirstRelease({ dataDir, env }) {
  await unbundle(path(`${engine}.tar.br`), dataDir);
  if (SERVER_URL) {
    await query(env.DATABASE_URL, await readFile(path('server.sql'), 'utf8'));
    await query(env.DATABASE_URL, LARGE_SESSION);
    return;
  }
  const { EmbeddedPostgres } = await importBuilt('platform/database/embedded/embedded-postgres.js');
  const embedded = new EmbeddedPostgres({ dataDir });
  const pool = new pg.Pool(await embedded.start());
  await pool.query(LARGE_SESSION);
  await pool.end();
  await embedded.onApplicationShutdown();
}

it('finishes an upgrade that is killed again and again, with nothing lost or counted twice', async () => {
  library = await newLibrary({ fromNothing: true });
  await writeAsFirstRelease(library);
  for (const [statement, count] of KILLS) {
    const { signal } = await run(['serve'], {
      ...library.env,
      ...preloading('kill-after-query.js'),
      KILL_AFTER: statement,
      KILL_AT_COUNT: String(count),
    });
    expect([statement, signal]).toEqual([statement, 'SIGKILL']);
  }

  const released = json(`${engine}.json`);
  service = await startService({ library });
  const client = { url: service.url, ...restClient(service.url, released.keys.write) };
  const found = async (q) =>
    (await client.get('/search', { q, sessionId: 'large' })).data.items.map(({ index }) => index);
  expect(await found('seed:>1021 seed:<1026')).toEqual([1025, 1024, 1023, 1022]);
  expect(await found('seed:>2496 model:m1')).toEqual([2499, 2497]);
  expect((await client.get('/facets', { sessionId: 'large' })).data.models).toEqual([
    { name: 'm0', count: COUNT / 2 },
    { name: 'm1', count: COUNT / 2 },
  ]);

  await client.delete('/sessions/large?permanent=true');
  expect(await storedSessions(client)).toMatchObject(released.sessions);
  expect(await lookUps(client)).toEqual(released.lookUps);
});
