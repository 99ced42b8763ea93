import type { MigrationInterface, QueryRunner } from 'typeorm';

export abstract class Migration implements MigrationInterface {
  abstract up(runner: QueryRunner): Promise<void>;

  down(): Promise<void> {
    throw new Error('The way back to an earlier version is a backup.');
  }
}
