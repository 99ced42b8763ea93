import { execFileSync, spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { environment } from '../test/support/command.js';
import { query, scratchFolder, SERVER_URL } from '../test/support/library.js';
import { cloneSessions } from './clone-sessions.js';
import { range, timed } from './figures.js';
import { THIS_BUILD } from './released-build.js';

/** The most that the session "big" holds. A larger library has the rest in other sessions. */
export const BIG = 100_000;
const SMALL_SESSIONS = [40, 3, 12, 25, 20];
const LATER_SESSIONS = [3000, 400, 1000, 100, 500];
const CLONES = 9;

const digest = (text) => createHash('sha256').update(text).digest('hex').slice(0, 8);

/**
 * Libraries of a given size, each filled once with `usedHistory`. Suites are given copies, so none
 * sees what another wrote.
 */
export class Libraries {
  filled = new Map();
  copies = [];

  constructor(folder, prompts) {
    Object.assign(this, { folder: resolve(folder), prompts });
  }

  /** A copy that lasts until `removeCopies`. The library was written by `build`. */
  async of(engine, size, build = THIS_BUILD) {
    const original = await this.original(engine, size, build);
    const database = `pentimento_bench_copy_${digest(randomUUID())}`;
    const copy = libraryAt(await scratchFolder(), engine === 'server' ? database : undefined);
    this.copies.push(copy);
    await create(copy, original);
    // Or the first measurement pays for writing the copy out.
    execFileSync('sync');
    return copy;
  }

  async original(engine, size, build = THIS_BUILD) {
    const name = [engine, size, build.name].join('-');
    const dataDir = join(this.folder, name);
    const database = `pentimento_bench_${size}_${digest(dataDir)}`;
    const library = libraryAt(dataDir, engine === 'server' ? database : undefined);
    this.filled.set(name, library);

    const stamp = join(dataDir, 'filled');
    const contents = digest(this.prompts.join('\n'));
    if (!existsSync(stamp)) {
      await remove(library);
      const ms = await timed(() => this.fill(library, engine, size, build));
      console.log(`  Filled ${name} in ${Math.round(ms / 1000)} s`);
      await writeFile(stamp, contents);
    } else if ((await readFile(stamp, 'utf8')) !== contents) {
      throw new Error(`${dataDir} holds other prompts. Give those, or keep another folder.`);
    }
    return library;
  }

  async fill(library, engine, size, build) {
    if (size <= BIG) {
      await create(library);
      const small = sessionsOf('small', SMALL_SESSIONS, SMALL_SESSIONS.length, 1);
      const sessions = [{ id: 'big', size, number: 0 }, ...small];
      return this.record(library, sessions, build.root);
    }
    await create(library, await this.original(engine, BIG, build));
    const count = Math.ceil((size - BIG) / (CLONES + 1) / 1000);
    await this.record(library, sessionsOf('later', LATER_SESSIONS, count, 100), build.root);
    await cloneSessions(library.env.DATABASE_URL, 'later', CLONES);
  }

  async record({ env }, sessions, root) {
    const script = fileURLToPath(new URL('fill.ts', import.meta.url));
    // Only the ESM hook: tsx's `require` hook would give CommonJS packages a second copy of Nest.
    const child = spawn(process.execPath, ['--import', import.meta.resolve('tsx/esm'), script], {
      env: environment({ ...env, PENTIMENTO_LOG_LEVEL: 'error' }),
      stdio: ['pipe', 'inherit', 'inherit'],
    });
    child.stdin.end(JSON.stringify({ root, prompts: this.prompts, sessions }));
    const [code] = await once(child, 'exit');
    if (code !== 0) throw new Error('The library could not be filled.');
  }

  async removeCopies() {
    for (const copy of this.copies.splice(0)) await remove(copy);
  }

  async removeOriginals() {
    for (const library of this.filled.values()) await remove(library);
  }
}

function sessionsOf(prefix, sizes, count, firstNumber) {
  return range(count).map((at) => ({
    id: `${prefix}-${at}`,
    size: sizes[at % sizes.length],
    number: firstNumber + at,
  }));
}

function libraryAt(dataDir, database) {
  const server = database && { DATABASE_URL: new URL(`/${database}`, SERVER_URL).href };
  const env = { PENTIMENTO_DATA_DIR: dataDir, PENTIMENTO_DEMO: 'false', ...server };
  return { dataDir, database, env };
}

async function create({ dataDir, database }, original = undefined) {
  await mkdir(dataDir, { recursive: true });
  if (original) {
    const filter = (path) => path !== join(original.dataDir, 'filled');
    cpSync(original.dataDir, dataDir, { recursive: true, filter });
  }
  const template = original ? `TEMPLATE ${original.database} STRATEGY FILE_COPY` : '';
  if (database) await query(SERVER_URL, `CREATE DATABASE ${database} ${template}`);
}

async function remove({ dataDir, database }) {
  if (database) await query(SERVER_URL, `DROP DATABASE IF EXISTS ${database} WITH (FORCE)`);
  await rm(dataDir, { recursive: true, force: true });
}
