import { expect, it } from '@jest/globals';
import { schemaDrift } from './support/ask-database.js';
import { importBuilt } from './support/built.js';
import { aService } from './support/per-test.js';

it('has migrations that build just the schema that the entities describe', async () => {
  expect(await schemaDrift(await aService())).toEqual([]);
});

it('logs the changes to every column that an undo may take back', async () => {
  const service = await aService();
  const { LOGGED_TABLES } = await importBuilt(
    'platform/database/migrations/1798940000000-bulk-changes.js',
  );
  for (const { table, ignored = [] } of LOGGED_TABLES) {
    const unlogged = await service.query(
      `SELECT attname FROM pg_attribute, pg_proc
       WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND proname = $2
         AND strpos(prosrc, 'updated.' || attname || '::text') = 0 ORDER BY 1`,
      [`all_${table}`, `log_${table}`],
    );
    expect(unlogged.map(({ attname }) => attname)).toEqual(ignored.toSorted());
  }
});
