import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Thumbnails1798320000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The picture is WebP, which compresses no further. It is stored apart from the signature, so
    // that reading every signature stays cheap.
    await runner.query(`
      CREATE TABLE thumbnails (
        hash text CONSTRAINT thumbnails_pkey PRIMARY KEY,
        serial integer GENERATED ALWAYS AS IDENTITY CONSTRAINT thumbnails_serial_key UNIQUE,
        version smallint NOT NULL,
        signature bytea,
        picture bytea
      );
      ALTER TABLE thumbnails ALTER picture SET STORAGE EXTERNAL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE thumbnails');
  }
}
