import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { environment } from '../test/support/command.js';
import { query, SERVER_URL } from '../test/support/library.js';
import { note, timed } from './figures.js';

/** Libraries of a given size, each filled once. `fill.ts` says what they hold. */
export class Libraries {
  databases = new Set();

  constructor(folder, prompts) {
    Object.assign(this, { folder, prompts });
  }

  async of(engine, size) {
    const name = `pentimento_bench_${size}`;
    const dataDir = join(this.folder, `${engine}-${size}`);
    const env = { PENTIMENTO_DATA_DIR: dataDir, PENTIMENTO_DEMO: 'false' };
    if (engine === 'server') {
      env.DATABASE_URL = new URL(`/${name}`, SERVER_URL).href;
      this.databases.add(name);
    }

    const stamp = join(dataDir, 'filled');
    if (!existsSync(stamp)) {
      await rm(dataDir, { recursive: true, force: true });
      await mkdir(dataDir, { recursive: true });
      if (engine === 'server') {
        await query(SERVER_URL, `DROP DATABASE IF EXISTS ${name}`);
        await query(SERVER_URL, `CREATE DATABASE ${name}`);
      }
      note(`Filling a library of ${size}`, 's', (await timed(() => this.fill(env, size))) / 1000);
      await writeFile(stamp, '');
    }
    return { dataDir, env };
  }

  async fill(env, size) {
    const script = fileURLToPath(new URL('fill.ts', import.meta.url));
    // Only the ESM hook: tsx's `require` hook would give CommonJS packages a second copy of Nest.
    const child = spawn(process.execPath, ['--import', import.meta.resolve('tsx/esm'), script], {
      env: environment(env),
      stdio: ['pipe', 'inherit', 'inherit'],
    });
    child.stdin.end(JSON.stringify({ prompts: this.prompts, size }));
    const [code] = await once(child, 'exit');
    if (code !== 0) throw new Error('The library could not be filled.');
  }

  async dropDatabases() {
    for (const name of this.databases)
      await query(SERVER_URL, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
  }
}
