import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { Pool, PoolClient } from 'pg';
import { DataSource } from 'typeorm';
import { syncFile } from '../../common/durable-file.js';
import { codeOf, messageOf } from '../../common/failure.js';
import { Settings } from '../../config/settings.js';
import { Database } from '../database.service.js';
import { DATABASE_FOLDER } from '../folder-format.js';
import type { EmbeddedClient } from './embedded-client.js';

const INTERVAL_MS = 2_000;
const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;
const LARGE_FILE_PAGES = 128;
const EXAMINE_AFTER_BYTES = 256 * 1024;
const VACUUM_AFTER_ROWS = 20_000;
/** In its usual small ring of buffers, a vacuum keeps stopping to sync the log. */
const WHOLE_CACHE = 'BUFFER_USAGE_LIMIT 0';
const MAX_PAUSE_MS = 500;
/** How often a vacuum looks for waiting requests. Most end before the first look. */
const YIELD_AFTER_MS = 100;
const RETRY_AFTER_MS = 15_000;
/** A service that is never quiet must still be vacuumed, so the last attempt makes requests wait. */
const MAX_ATTEMPTS = 40;
const QUERY_CANCELED = '57014';

interface Vacuum {
  dueAt: number;
  attempts: number;
}

interface WalVolume {
  sinceCheckpoint: number;
  written: number;
}

/** The embedded engine has no checkpointer and no autovacuum; this does their work by WAL volume. */
@Injectable()
export class UpkeepService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(UpkeepService.name);
  private timer?: NodeJS.Timeout;
  private round?: Promise<void>;
  private readonly vacuums = new Map<string, Vacuum>();
  private examinedAt = 0;
  private stopped = false;

  constructor(
    private readonly db: Database,
    private readonly dataSource: DataSource,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.databaseUrl) return;
    this.timer = setInterval(() => {
      this.round ??= this.maintain()
        .catch((error: unknown) => {
          this.logger.warn(`Upkeep failed, and will be tried again: ${messageOf(error)}`);
        })
        .finally(() => (this.round = undefined));
    }, INTERVAL_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await this.round;
  }

  private async maintain(): Promise<void> {
    const [{ sinceCheckpoint, written }] = await this.db.query<[WalVolume]>(
      `SELECT (pg_current_wal_lsn() - redo_lsn)::float8 AS "sinceCheckpoint",
              (pg_current_wal_lsn() - '0/0')::float8 AS written
       FROM pg_control_checkpoint()`,
    );
    try {
      if (written - this.examinedAt >= EXAMINE_AFTER_BYTES) {
        for (const table of await this.findChangedTables()) {
          if (!this.vacuums.has(table)) this.vacuums.set(table, { dueAt: 0, attempts: 0 });
        }
        this.examinedAt = written;
      }
      for (const [table, vacuum] of this.vacuums) {
        if (vacuum.dueAt <= Date.now()) await this.vacuum(table, vacuum);
      }
    } finally {
      // Last, because a vacuum after a checkpoint logs the whole of every page that it changes.
      if (sinceCheckpoint > CHECKPOINT_AFTER_BYTES) await this.checkpoint();
    }
  }

  /** Most of a checkpoint is waiting for the disk, so the large files are synced beforehand. */
  private async checkpoint(): Promise<void> {
    const files = await this.db.query<{ path: string }[]>(
      'SELECT pg_relation_filepath(oid) AS path FROM pg_class WHERE relpages > $1',
      [LARGE_FILE_PAGES],
    );
    for (const { path } of files) {
      await syncFile(join(this.settings.dataDir, DATABASE_FOLDER, path));
    }
    await this.run(() => this.db.query('CHECKPOINT'));
  }

  private async vacuum(table: string, { attempts }: Vacuum): Promise<void> {
    this.vacuums.set(table, { dueAt: Date.now() + RETRY_AFTER_MS, attempts: attempts + 1 });
    await this.run(() => this.db.query(`ANALYZE ${table}`));
    try {
      const mayYield = attempts + 1 < MAX_ATTEMPTS;
      await this.run(() => this.queryUnlessBusy(`VACUUM (${WHOLE_CACHE}) ${table}`, mayYield));
      this.vacuums.delete(table);
    } catch (error) {
      if (codeOf(error) !== QUERY_CANCELED) throw error;
    }
  }

  /** Cancels the statement if a request needs the one connection, as Postgres does to autovacuum. */
  private async queryUnlessBusy(statement: string, mayYield = true): Promise<void> {
    const { master: pool } = this.dataSource.driver as unknown as { master: Pool };
    const client = (await pool.connect()) as PoolClient & EmbeddedClient;
    const timer = setInterval(() => {
      if ((mayYield && pool.waitingCount > 0) || this.stopped) client.cancelStatement();
    }, YIELD_AFTER_MS);
    try {
      await client.exclusively((send) => send(statement));
    } finally {
      clearInterval(timer);
      client.release();
    }
  }

  /** Then pauses for as long as it took, so that the requests that waited can finish. */
  private async run(statement: () => Promise<unknown>): Promise<void> {
    if (this.stopped) return;
    const began = performance.now();
    await statement();
    await sleep(Math.min(performance.now() - began, MAX_PAUSE_MS));
  }

  /** A restart loses the counts of changed rows, so the share of unvacuumed pages counts too. */
  private async findChangedTables(): Promise<string[]> {
    const tables = await this.db.query<{ name: string }[]>(
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND (
         pg_relation_size(oid) / current_setting('block_size')::int > relallvisible * 1.2 + 8
         OR pg_stat_get_dead_tuples(oid) + pg_stat_get_ins_since_vacuum(oid) > $1
       )`,
      [VACUUM_AFTER_ROWS],
    );
    return tables.map(({ name }) => name);
  }
}
