import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ImageKeys1798500000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE image_keys (
        hash text CONSTRAINT image_keys_pkey PRIMARY KEY,
        key text NOT NULL
      );

      CREATE TABLE retired_image_keys (
        key text CONSTRAINT retired_image_keys_pkey PRIMARY KEY
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE retired_image_keys, image_keys');
  }
}
