import type { QueryRunner } from 'typeorm';
import { Migration } from './migration.js';

export class Metadata1798900000000 extends Migration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE iterations ADD metadata json;
      ALTER TABLE sessions ADD metadata json;
    `);
  }
}
