import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { PoolConfig } from 'pg';
import { syncFolder } from '../../common/durable-file.js';
import { PentimentoError } from '../../common/pentimento.error.js';
import { Settings } from '../../config/settings.js';
import { EngineSocket } from './engine-socket.js';
import { Engine } from './engine.js';

const FOLDER = 'postgres';
const UNFINISHED = `${FOLDER}.new-`;

/** Postgres inside this process. Only the holder of the data folder's lock may start it. */
@Injectable()
export class EmbeddedPostgres implements OnApplicationShutdown {
  private engine?: Engine;

  constructor(private readonly settings: Settings) {}

  /** Starts the engine, and returns the options with which `pg` reaches it. */
  async start(): Promise<PoolConfig> {
    const folder = join(this.settings.dataDir, FOLDER);
    if (!existsSync(folder)) await this.create(folder);

    const engine = new Engine(folder);
    await engine.running();
    this.engine = engine;
    return {
      stream: () => new EngineSocket(engine),
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      // The engine is one backend: a second connection would share the first one's transaction.
      max: 1,
      // It also outlives a connection, and with it the statements that the last one prepared.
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
    if (existsSync(join(dataDir, 'images'))) {
      throw new PentimentoError(
        'CONFLICT',
        `${dataDir} holds the images of a database that is elsewhere; set DATABASE_URL to it, or PENTIMENTO_DATA_DIR to another folder.`,
      );
    }
    const unfinished = await mkdtemp(join(dataDir, UNFINISHED));
    const script = fileURLToPath(new URL('./create.process.js', import.meta.url));
    await promisify(execFile)(process.execPath, [script, unfinished], { windowsHide: true });
    await rename(unfinished, folder);
    await syncFolder(dataDir);

    const leftovers = (await readdir(dataDir)).filter((name) => name.startsWith(UNFINISHED));
    await Promise.allSettled(leftovers.map((name) => rm(join(dataDir, name), { recursive: true })));
  }
}
