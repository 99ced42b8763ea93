import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { isOutage } from '../src/platform/errors/outage.js';
import { connect } from '../src/platform/database/connect.js';
import { PGBOUNCER, startPooler } from './hosted-postgres.fixture.js';
import { isAlive, query } from './support/library.js';
import { afterThisTest } from './support/per-test.js';
import { describeWith, INITDB, startPostgres } from './support/servers.js';

const SHORT_SILENCE_MS = 500;
/** For a server that must not be given up. On a busy machine a sound one can take a second. */
const LONG_SILENCE_MS = 2000;

describeWith({ initdb: INITDB, pgbouncer: PGBOUNCER })('a database server', () => {
  let postgres, pooler;
  beforeAll(async () => {
    postgres = await startPostgres();
    pooler = await startPooler(new URL(postgres.url).port);
  });
  afterAll(() => Promise.all([pooler?.remove(), postgres?.remove()]));

  async function open(url, silenceMs) {
    const db = await connect({
      type: 'postgres',
      driver: pg,
      url,
      installExtensions: false,
      extra: { silenceMs },
    });
    afterThisTest(() => db.destroy());
    return db;
  }

  async function whileFrozen(pids, work) {
    for (const pid of pids) process.kill(pid, 'SIGSTOP');
    const outcome = await work().catch((error) => error);
    for (const pid of pids) process.kill(pid, 'SIGCONT');
    return outcome;
  }

  describe.each([
    ['reached directly', () => postgres.url],
    ['behind a pooler', () => pooler.urlOf('postgres')],
  ])('%s', (_how, urlOf) => {
    it('is given up when it hangs, and used again when it wakes', async () => {
      const db = await open(urlOf(), SHORT_SILENCE_MS);
      const rows = await query(
        postgres.url,
        `SELECT pid FROM pg_stat_activity
         WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
         UNION SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)::int`,
      );
      const pids = rows.map(({ pid }) => pid).filter(isAlive);
      expect(isOutage(await whileFrozen(pids, () => db.query('SELECT 1')))).toBe(true);
      expect(await db.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
    });

    it('is waited for through a long statement, and a long wait for its lock', async () => {
      const db = await open(urlOf(), LONG_SILENCE_MS);
      const hold = (seconds) =>
        db.transaction(async (manager) => {
          await manager.query('SELECT pg_advisory_xact_lock(1)');
          await manager.query('SELECT pg_sleep($1)', [seconds]);
          return 'done';
        });
      // Long enough for the server to be asked twice.
      const seconds = (2.5 * LONG_SILENCE_MS) / 1000;
      expect(await Promise.all([hold(seconds), hold(0)])).toEqual(['done', 'done']);
    });

    it('is told to end our idle transactions, and no one else is affected', async () => {
      const db = await open(urlOf(), LONG_SILENCE_MS);
      const show = async (on) =>
        Object.values((await on.query('SHOW idle_in_transaction_session_timeout'))[0]);
      expect(await db.transaction('REPEATABLE READ', show)).toEqual(['1min']);
      expect(await show(db)).toEqual(['0']);
    });
  });

  it('is given up on one connection that hangs while the others answer', async () => {
    const db = await open(postgres.url, SHORT_SILENCE_MS);
    const [{ pid }] = await db.query('SELECT pg_backend_pid() AS pid');
    expect(isOutage(await whileFrozen([pid], () => db.query('SELECT 1')))).toBe(true);
  });
});
