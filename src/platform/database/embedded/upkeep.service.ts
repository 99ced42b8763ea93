import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { BackgroundJob } from '../../concurrency/background-job.js';
import { Settings } from '../../config/settings.js';
import { Database } from '../database.service.js';

const INTERVAL_MS = 2_000;
const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;
const VACUUM_AFTER_BYTES = 256 * 1024;
const VACUUM_AFTER_ROWS = 20_000;
/** In its usual small ring of buffers, a vacuum keeps stopping to sync the log. */
const WHOLE_CACHE = 'BUFFER_USAGE_LIMIT 0';
const MAX_PAUSE_MS = 500;

/** The embedded engine has no checkpointer and no autovacuum, so this does their work. */
@Injectable()
export class UpkeepService extends BackgroundJob {
  /** How many bytes had been written to the log at the last vacuum. */
  private vacuumedAt = 0;

  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
  ) {
    super(INTERVAL_MS, 'Upkeep failed, and will be tried again');
  }

  override async onApplicationBootstrap(): Promise<void> {
    if (!this.settings.databaseUrl) await super.onApplicationBootstrap();
  }

  protected async work(): Promise<void> {
    const [log] = await this.db.query<[{ written: number; sinceCheckpoint: number }]>(
      `SELECT (pg_current_wal_lsn() - '0/0')::float8 AS written,
              (pg_current_wal_lsn() - redo_lsn)::float8 AS "sinceCheckpoint"
       FROM pg_control_checkpoint()`,
    );
    try {
      if (log.written - this.vacuumedAt < VACUUM_AFTER_BYTES) return;
      for (const { name } of await this.findChangedTables()) {
        await this.runAndPause(`ANALYZE ${name}`);
        await this.runAndPause(`VACUUM (${WHOLE_CACHE}) ${name}`);
      }
      this.vacuumedAt = log.written;
    } finally {
      // Last, because a vacuum after a checkpoint logs the whole of every page that it changes.
      if (log.sinceCheckpoint > CHECKPOINT_AFTER_BYTES) await this.runAndPause('CHECKPOINT');
    }
  }

  /** The pause lets the requests that waited for the statement finish. */
  private async runAndPause(statement: string): Promise<void> {
    if (this.isStopped) return;
    const began = performance.now();
    await this.db.query(statement);
    await sleep(Math.min(performance.now() - began, MAX_PAUSE_MS));
  }

  /** Those with many changed rows. A restart loses that count, so unvacuumed pages count too. */
  private findChangedTables(): Promise<{ name: string }[]> {
    return this.db.query(
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND (
         pg_relation_size(oid) / current_setting('block_size')::int > relallvisible * 1.2 + 8
         OR pg_stat_get_dead_tuples(oid) + pg_stat_get_ins_since_vacuum(oid) > $1
       )`,
      [VACUUM_AFTER_ROWS],
    );
  }
}
