import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { EmbeddedPostgres } from '../dist/platform/database/embedded/embedded-postgres.js';
import { askDatabase } from './support/ask-database.js';
import { eventually, preloading } from './support/command.js';
import { newLibrary } from './support/library.js';
import { noise, png, sha256 } from './support/pictures.js';
import { spawnService, startService } from './support/service.js';

let library, service, logPath;
beforeAll(async () => {
  library = await newLibrary({ embedded: true, demo: false });
  logPath = join(library.dataDir, 'disk-calls.log');
  service = await spawnService({
    library,
    env: { DISK_CALLS_LOG: logPath, ...preloading('log-disk-calls.js') },
  });
});
afterAll(async () => {
  await service?.stop();
  await library.remove();
});

const diskCalls = () => readFile(logPath, 'utf8');

it('calls fsync on its log before it acknowledges each commit', async () => {
  for (let turn = 0; turn < 5; turn++) {
    await writeFile(logPath, '');
    await service.record('durable', `prompt ${turn}`);
    expect(await diskCalls()).toMatch(/^fsync .*pg_wal/m);
  }
});

it('has an image synced, renamed and in a synced folder before its row commits', async () => {
  const image = await png('durable');
  const hash = sha256(image);
  await writeFile(logPath, '');
  await service.record('durable', { image });
  const steps = [
    `fsync \\S+${hash}\\S+tmp`,
    `rename \\S+${hash}`,
    `fsync \\S+${hash.slice(0, 2)}`,
    'fsync \\S+pg_wal\\S+',
  ];
  expect(await diskCalls()).toMatch(new RegExp(steps.join('\n(.*\n)*')));
});

it('is checkpointed and analysed as it grows', async () => {
  await writeFile(logPath, '');
  const filler = (await noise(1, 250, 250).raw().toBuffer()).toString('base64');
  for (let turn = 0; turn < 160; turn++) {
    await service.record('growing', {
      prompt: `step ${turn} `.repeat(150),
      parameters: { filler },
    });
  }
  // A checkpoint ends by syncing the control file.
  await eventually(async () => /^fsync .*pg_control/m.test(await diskCalls()));
  await service.stop();

  const analysed = await askDatabase(library, 'SELECT DISTINCT tablename FROM pg_stats');
  expect(analysed).toContainEqual({ tablename: 'all_iterations' });
});

it('vacuums a table that is analysed and whose changes a restart has made it forget', async () => {
  const own = await newLibrary({ embedded: true, demo: false });
  await askDatabase(
    own,
    `CREATE TABLE wide AS SELECT repeat(md5(n::text), 50) FROM generate_series(1, 1000) n;
     ANALYZE wide; SELECT pg_stat_force_next_flush(); SELECT pg_stat_reset()`,
  );
  const running = await startService({ library: own });
  try {
    const vacuumed = "SELECT FROM pg_class WHERE relname = 'wide' AND relallvisible > 0";
    await eventually(async () => (await running.query(vacuumed)).length > 0);
  } finally {
    await running.stop();
    await own.remove();
  }
});

describe('the engine', () => {
  let own, engine, pool;
  beforeAll(async () => {
    own = await newLibrary({ embedded: true });
    engine = new EmbeddedPostgres(own);
    pool = new pg.Pool(await engine.start());
  });
  afterAll(async () => {
    await pool.end();
    await engine.onApplicationShutdown();
    await own.remove();
  });

  it('lets a new connection prepare the statements that the last one did', async () => {
    for (const value of [1, 2]) {
      const client = await pool.connect();
      const statement = { name: 'echo', text: 'SELECT $1::int AS value', values: [value] };
      const { rows } = await client.query(statement).finally(() => client.release(true));
      expect(rows).toEqual([{ value }]);
    }
  });

  it('keeps nothing of a gigabyte of answers', async () => {
    const before = process.memoryUsage.rss();
    for (let turn = 0; turn < 1000; turn++) {
      const { rows } = await pool.query("SELECT repeat('x', 10000) FROM generate_series(1, 100)");
      expect(rows.length).toBe(100);
    }
    expect(process.memoryUsage.rss() - before).toBeLessThan(500e6);
  });
});
