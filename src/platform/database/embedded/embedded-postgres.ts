import { execFile, type ExecFileException } from 'node:child_process';
import { mkdtemp, readdir, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { PoolConfig } from 'pg';
import { Settings } from '../../config/settings.js';
import { unlessMissing } from '../../errors/failure.js';
import { PentimentoError } from '../../errors/pentimento.error.js';
import { renameWithRetry, syncFolder } from '../../files/durable-file.js';
import { DATABASE_FOLDER } from '../folder-format.js';
import { PooledClient } from '../pooled-client.js';
import { hasDatabase } from './check-data-folder.js';
import { EngineSocket } from './engine-socket.js';
import { Engine } from './engine.js';

const UNFINISHED = `${DATABASE_FOLDER}.new-`;

/** Postgres inside this process. Only the holder of the data folder's lock may start it. */
@Injectable()
export class EmbeddedPostgres implements OnApplicationShutdown {
  private engine?: Engine;

  constructor(private readonly settings: Settings) {}

  /** Starts the engine, and returns the options with which `pg` reaches it. */
  async start(): Promise<PoolConfig> {
    const { dataDir } = this.settings;
    const folder = join(dataDir, DATABASE_FOLDER);
    if (!hasDatabase(dataDir)) await this.create(folder);

    const engine = new Engine(folder);
    await engine.running();
    this.engine = engine;
    return {
      Client: PooledClient,
      stream: () => new EngineSocket(engine),
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      // The engine is one backend: a second connection would share the first one's transaction.
      max: 1,
      // A new connection would also find the statements that the last one prepared.
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool does await it
      onConnect: (client) => client.query('DEALLOCATE ALL'),
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: 60_000,
    };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.engine?.close();
  }

  /** Made under another name and then renamed, so that a crash leaves no half-made database. */
  private async create(folder: string): Promise<void> {
    const { dataDir } = this.settings;
    const unfinished = await mkdtemp(join(dataDir, UNFINISHED));
    try {
      await runInitdb(unfinished);
      // Only an empty folder can be removed this way, so nothing is ever replaced.
      await rmdir(folder).catch(unlessMissing);
      await renameWithRetry(unfinished, folder);
      await syncFolder(dataDir);
    } finally {
      const leftovers = (await readdir(dataDir)).filter((name) => name.startsWith(UNFINISHED));
      await Promise.allSettled(
        leftovers.map((name) => rm(join(dataDir, name), { recursive: true })),
      );
    }
  }
}

async function runInitdb(folder: string): Promise<void> {
  const script = fileURLToPath(new URL('./create.process.js', import.meta.url));
  try {
    await promisify(execFile)(process.execPath, [script, folder], { windowsHide: true });
  } catch (error) {
    const { stdout, signal, code } = error as ExecFileException;
    const reason = stdout?.trim() || `its process ended with ${signal ?? String(code)}`;
    throw new PentimentoError(
      'UNAVAILABLE',
      `The embedded database cannot be created in ${dirname(folder)} (${reason}); it needs 40 MB of disk and 1 GB of memory.`,
    );
  }
}
