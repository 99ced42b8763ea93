import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ImageHolds1798164000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Holds are unlogged: taking one waits for no disk, and a crash of the engine ends them all.
    await runner.query(`
      CREATE UNLOGGED TABLE image_holds (
        id uuid CONSTRAINT image_holds_pkey PRIMARY KEY,
        hashes text[],
        expires_at timestamptz NOT NULL
      );

      CREATE TABLE starter_sessions (
        session_key integer CONSTRAINT starter_sessions_pkey PRIMARY KEY
          CONSTRAINT starter_sessions_session_fkey REFERENCES sessions ON DELETE CASCADE,
        updated_at timestamptz(3) NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE starter_sessions, image_holds');
  }
}
