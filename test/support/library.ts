import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import pg from 'pg';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** When set, tests run on this Postgres server, each library in a database of its own. */
export const SERVER_URL = process.env.TEST_DATABASE_URL;

export function scratchFolder() {
  return mkdtemp(join(tmpdir(), 'pentimento-test-'));
}

/**
 * The settings of a library that nothing has opened yet. An embedded one starts from a copy of an
 * empty database, which saves seconds, unless `fromNothing` is set.
 */
export async function newLibrary({ embedded = !SERVER_URL, fromNothing = false } = {}) {
  const dataDir = await scratchFolder();
  const database = embedded ? undefined : `test_${randomUUID().replaceAll('-', '')}`;
  if (database) await query(SERVER_URL, `CREATE DATABASE ${database}`);
  else if (!fromNothing)
    cpSync(await emptyDatabase(), join(dataDir, 'postgres'), { recursive: true });

  return {
    dataDir,
    env: {
      PENTIMENTO_DATA_DIR: dataDir,
      ...(database && {
        DATABASE_URL: new URL(`/${database}`, SERVER_URL).href,
        PENTIMENTO_DEMO: 'true',
      }),
    },

    /** The process that owns the data folder, as it says itself; undefined when none does. */
    owner: () =>
      readFile(join(dataDir, 'run/owner.json'), 'utf8').then(JSON.parse, () => undefined),

    /** Also ends a background owner that the test's commands started. */
    async remove() {
      const owner = await this.owner();
      if (owner?.background && isAlive(owner.pid)) process.kill(owner.pid, 'SIGKILL');
      if (database) await query(SERVER_URL, `DROP DATABASE IF EXISTS ${database} WITH (FORCE)`);
      await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function query(connectionString, sql) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

async function emptyDatabase() {
  const { dependencies } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  const cache = join(ROOT, 'node_modules/.cache');
  const folder = join(cache, `pglite-${dependencies['@electric-sql/pglite']}`);
  if (!existsSync(folder)) {
    await mkdir(cache, { recursive: true });
    const draft = await mkdtemp(`${folder}-`);
    await promisify(execFile)(process.execPath, [
      join(ROOT, 'dist/platform/database/embedded/create.process.js'),
      draft,
    ]);
    // Another test file may have made it meanwhile.
    await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
  }
  return folder;
}
