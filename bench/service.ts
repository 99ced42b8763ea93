import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { EmbeddedPostgres } from '../dist/platform/database/embedded/embedded-postgres.js';
import { environment } from '../test/support/command.js';
import { spawnService } from '../test/support/service.js';

/** Runs `work` against a service on this library, and stops it whatever happens. */
export async function withService(options, work) {
  const service = await spawnService(options);
  try {
    return await work(service);
  } finally {
    await service.stop();
  }
}

/** Runs `work` with a connection to the database of a library that no service has open. */
export async function withDatabase({ dataDir, env }, work) {
  const embedded = new EmbeddedPostgres({ dataDir });
  const connectionString = env.DATABASE_URL;
  const pool = new pg.Pool(connectionString ? { connectionString } : await embedded.start());
  try {
    return await work(pool);
  } finally {
    await pool.end();
    await embedded.onApplicationShutdown();
  }
}

/** Runs `work` with the URL that a script of `baselines/` prints, and ends the script. */
export async function withBaseline(name, args, env, work) {
  const script = fileURLToPath(new URL(`baselines/${name}`, import.meta.url));
  const child = spawn(process.execPath, [script, ...args], {
    env: environment(env),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  try {
    const [url] = await Promise.race([once(child.stdout, 'data'), ended]);
    return await work(String(url).trim());
  } finally {
    child.kill();
    await ended;
  }
}
