import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ApiKeys1798182000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE api_keys (
        id text CONSTRAINT api_keys_pkey PRIMARY KEY,
        name text NOT NULL,
        hash text NOT NULL,
        read_only boolean NOT NULL,
        created_at timestamp(3) with time zone NOT NULL,
        revoked_at timestamp(3) with time zone
      )
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE api_keys');
  }
}
