import type { MigrationInterface, QueryRunner } from 'typeorm';
import { SnapshotReads1798630000000 } from './1798630000000-snapshot-reads.js';

export class DropSnapshotReads1798760000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION open_snapshot_read');
  }

  down(runner: QueryRunner): Promise<void> {
    return new SnapshotReads1798630000000().up(runner);
  }
}
