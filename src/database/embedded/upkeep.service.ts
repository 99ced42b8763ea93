import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { DataSource } from 'typeorm';
import { messageOf } from '../../common/failure.js';
import { Settings } from '../../config/settings.js';

const INTERVAL_MS = 2_000;
const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;
const EXAMINE_AFTER_BYTES = 256 * 1024;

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

  constructor(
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
    clearInterval(this.timer);
    await this.round;
  }

  private async maintain(): Promise<void> {
    const [{ sinceCheckpoint, written }] = await this.dataSource.query<[WalVolume]>(
      `SELECT (pg_current_wal_lsn() - redo_lsn)::float8 AS "sinceCheckpoint",
              (pg_current_wal_lsn() - '0/0')::float8 AS written
       FROM pg_control_checkpoint()`,
    );
    if (sinceCheckpoint > CHECKPOINT_AFTER_BYTES) await this.dataSource.query('CHECKPOINT');
    if (written - this.examinedAt < EXAMINE_AFTER_BYTES) return;
    // One table at a time, so that callers get the only connection in between.
    for (const table of await this.outgrownTables()) {
      await this.dataSource.query(`VACUUM (ANALYZE) ${table}`);
    }
    this.examinedAt = written;
  }

  /** The tables that are a fifth larger than their statistics say, through new or dead rows. */
  private async outgrownTables(): Promise<string[]> {
    const tables = await this.dataSource.query<{ name: string }[]>(
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
         AND pg_relation_size(oid) / current_setting('block_size')::int > relpages * 1.2 + 8`,
    );
    return tables.map(({ name }) => name);
  }
}
