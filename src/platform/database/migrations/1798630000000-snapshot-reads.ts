import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SnapshotReads1798630000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // For `embedded/open-transaction.ts`. As it is STABLE, the function refuses a statement that
    // writes, and its cursor sees the database as the query that called it does. It must not fail,
    // as that would close the caller's own cursor.
    await runner.query(`
      CREATE FUNCTION open_snapshot_read() RETURNS boolean
      LANGUAGE plpgsql STABLE SET cursor_tuple_fraction = 1 AS $$
      DECLARE
        result refcursor := 'snapshot_read';
      BEGIN
        OPEN result NO SCROLL FOR EXECUTE current_setting('pentimento.snapshot_read');
        RETURN true;
      EXCEPTION WHEN OTHERS THEN
        RETURN false;
      END $$
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION open_snapshot_read');
  }
}
