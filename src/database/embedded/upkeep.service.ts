import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { messageOf } from '../../common/failure.js';
import { Settings } from '../../config/settings.js';
import { Database } from '../database.service.js';

const INTERVAL_MS = 2_000;
const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;
const EXAMINE_AFTER_BYTES = 256 * 1024;
/** A vacuum cannot be interrupted, so it runs before much has piled up. */
const VACUUM_AFTER_ROWS = 20_000;
/** In its usual small ring of buffers, a vacuum keeps stopping to sync the log. */
const WHOLE_CACHE = 'BUFFER_USAGE_LIMIT 0';
const MAX_PAUSE_MS = 500;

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
  private examinedAt = 0;
  private stopped = false;

  constructor(
    private readonly db: Database,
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
      if (written - this.examinedAt < EXAMINE_AFTER_BYTES) return;
      for (const table of await this.findChangedTables()) await this.vacuum(table);
      this.examinedAt = written;
    } finally {
      // Last, because a vacuum after a checkpoint logs the whole of every page that it changes.
      if (sinceCheckpoint > CHECKPOINT_AFTER_BYTES) await this.run('CHECKPOINT');
    }
  }

  /** The table first and then its indexes, as two short waits are better than one long one. */
  private async vacuum(table: string): Promise<void> {
    await this.run(`VACUUM (INDEX_CLEANUP OFF, ${WHOLE_CACHE}) ${table}`);
    await this.run(`VACUUM (${WHOLE_CACHE}) ${table}`);
    await this.run(`ANALYZE ${table}`);
  }

  /** Then pauses for as long as it took, so that the requests that waited can finish. */
  private async run(statement: string): Promise<void> {
    if (this.stopped) return;
    const began = performance.now();
    await this.db.query(statement);
    await sleep(Math.min(performance.now() - began, MAX_PAUSE_MS));
  }

  /** Postgres forgets its counts of changed rows in a crash, so growth by a fifth counts too. */
  private async findChangedTables(): Promise<string[]> {
    const tables = await this.db.query<{ name: string }[]>(
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND (
         pg_relation_size(oid) / current_setting('block_size')::int > relpages * 1.2 + 8
         OR pg_stat_get_dead_tuples(oid) + pg_stat_get_ins_since_vacuum(oid) > $1
       )`,
      [VACUUM_AFTER_ROWS],
    );
    return tables.map(({ name }) => name);
  }
}
