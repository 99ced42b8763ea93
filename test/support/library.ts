import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { importOnce } from './built.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** When set, tests run on this Postgres server, each library in a database of its own. */
export const SERVER_URL = process.env.TEST_DATABASE_URL;

const RUN_FOLDER = process.env.TEST_RUN_FOLDER;

const copy = (from, to) => cpSync(from, to, { recursive: true });

export function scratchFolder() {
  return mkdtemp(join(tmpdir(), 'pentimento-test-'));
}

/**
 * The settings of a library that nothing has open. To save seconds, an embedded one is a copy:
 * - with `demo` true or false, of a library that has been started once, with or without the demo.
 *   Such copies share one identity, and their images are in the data folder;
 * - otherwise of a database with no tables, unless `fromNothing` is set.
 */
export async function newLibrary({
  embedded = !SERVER_URL,
  fromNothing = false,
  demo = undefined,
} = {}) {
  const dataDir = await scratchFolder();
  const database = embedded ? undefined : `test_${randomUUID().replaceAll('-', '')}`;
  if (database) await query(SERVER_URL, `CREATE DATABASE ${database}`);
  else if (demo !== undefined && RUN_FOLDER) copy(await startedLibrary(demo), dataDir);
  else if (!fromNothing) copy(await emptyDatabase(), join(dataDir, 'postgres'));

  return {
    dataDir,
    env: {
      PENTIMENTO_DATA_DIR: dataDir,
      ...(database && {
        DATABASE_URL: new URL(`/${database}`, SERVER_URL).href,
        PENTIMENTO_DEMO: 'true',
      }),
      ...(demo === false && { PENTIMENTO_DEMO: 'false' }),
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
  const { Client } = await importOnce('pg');
  const client = new Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** Gives `folder`, which `fill` makes under another name if it is not there yet. */
async function cached(folder, fill) {
  if (!existsSync(folder)) {
    await mkdir(dirname(folder), { recursive: true });
    const draft = await mkdtemp(`${folder}-`);
    await fill(draft);
    // Another test file may have made it meanwhile.
    await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
  }
  return folder;
}

async function emptyDatabase() {
  const { dependencies } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  const version = dependencies['@electric-sql/pglite'];
  const create = join(ROOT, 'dist/platform/database/embedded/create.process.js');
  return cached(join(ROOT, `node_modules/.cache/pglite-${version}`), (draft) =>
    promisify(execFile)(process.execPath, [create, draft]),
  );
}

function startedLibrary(demo) {
  return cached(join(RUN_FOLDER, demo ? 'demo' : 'blank'), async (draft) => {
    copy(await emptyDatabase(), join(draft, 'postgres'));
    const { serveInProcess } = await importOnce('./in-process.js');
    const env = { PENTIMENTO_DATA_DIR: draft, PENTIMENTO_DEMO: String(demo), PORT: '0' };
    await (await serveInProcess({ ...env, PENTIMENTO_LOG_LEVEL: 'error' })).stop();
    // Postgres's two templates are most of the files, and are never opened.
    for (const unused of ['run', 'postgres/base/1', 'postgres/base/4']) {
      await rm(join(draft, unused), { recursive: true });
    }
  });
}
