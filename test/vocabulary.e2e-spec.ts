import { beforeEach, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { askDatabase } from './support/ask-database.js';
import { eventually } from './support/command.js';
import { query, SERVER_URL } from './support/library.js';
import { aLibrary, aService } from './support/per-test.js';

let library, service;

const resolve = async (sessionId, reference) =>
  (await service.get(`/sessions/${sessionId}/resolve`, { reference })).body;

async function storedWords() {
  await service.stop();
  const rows = await askDatabase(library, 'SELECT word FROM words ORDER BY word');
  return rows.map(({ word }) => word);
}

beforeEach(async () => {
  library = await aLibrary({ demo: false });
  service = await aService({ library });
});

it("shares words among sessions, and shows none another's", async () => {
  await service.record('arctic', 'walrus penguin', 'zeppelin');
  await service.record('zoo', 'walrus giraffe');
  await service.record('sky', 'zeppelin');
  expect((await resolve('zoo', 'pengiun')).details.nearestWords).toEqual([]);

  await service.delete('/sessions/sky/iterations/0');
  expect((await resolve('arctic', 'zepelin')).data.resolvedIndex).toBe(1);
  await service.delete('/sessions/arctic');
  expect((await resolve('zoo', 'walrsu')).data.resolvedIndex).toBe(0);
  await service.delete('/trash');
  expect(await storedWords()).toEqual(['giraffe', 'walrus']);
});

it('forgets the words of a session that a restore replaces, once the trash is emptied', async () => {
  await service.record('arctic', 'walrus');
  const archive = await (await fetch(`${service.url}/api/v1/archive`)).blob();
  await service.record('arctic', 'penguin');
  const restored = await fetch(`${service.url}/api/v1/archive?onConflict=replace`, {
    method: 'POST',
    headers: { 'content-type': 'application/x-tar' },
    body: archive,
  });
  expect(restored.ok).toBe(true);
  await service.delete('/trash');
  expect(await storedWords()).toEqual(['walrus']);
});

// The embedded engine runs one transaction at a time.
(SERVER_URL ? describe : describe.skip)('a word in two overlapping writes', () => {
  const GATE = 7;

  /** Starts `first`, and keeps its transaction from committing until `second` is done. */
  async function overlap(event, first, second) {
    const { DATABASE_URL } = library.env;
    const keeper = new pg.Client(DATABASE_URL);
    await keeper.connect();
    await keeper.query(`
      SELECT pg_advisory_lock(${GATE});
      CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock(${GATE}); RETURN NULL; END';
      CREATE TRIGGER wait AFTER ${event} FOR EACH ROW EXECUTE FUNCTION wait()`);
    const waiting = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event = 'advisory'`;
    const held = first();
    try {
      await eventually(async () => (await query(DATABASE_URL, waiting)).length > 0);
      await second();
    } finally {
      await keeper.end();
      await held;
    }
  }
  const record = () => service.record('new', 'walrus');
  const remove = () => service.delete('/sessions/old?permanent=true');

  it.each([
    ['the recording', 'UPDATE OF iteration_count ON all_sessions', record, remove],
    ['the deletion', 'DELETE ON all_sessions', remove, record],
  ])('stays if one records it, when %s began first', async (_, ...steps) => {
    await service.record('old', 'walrus');
    await overlap(...steps);
    expect((await resolve('new', 'walrsu')).data?.resolvedIndex).toBe(0);
    expect(await storedWords()).toEqual(['walrus']);
  });

  it('goes if both let go of it', async () => {
    await service.record('old', 'walrus');
    await record();
    await overlap('DELETE ON all_sessions', remove, () =>
      service.delete('/sessions/new/iterations/0?permanent=true'),
    );
    expect(await storedWords()).toEqual([]);
  });
});
