import { query } from '../test/support/library.js';

/**
 * Adds copies of the sessions whose ids start with `prefix`, rows and index alike. They are what
 * recording the same sessions again would store, in a tenth of the time.
 */
export async function cloneSessions(url, prefix, copies) {
  const columnsOf = async (table, ...skipped) => {
    const rows = await query(
      url,
      `SELECT attname FROM pg_attribute
       WHERE attrelid = '${table}'::regclass AND attnum > 0 AND NOT attisdropped`,
    );
    const names = rows.map(({ attname }) => attname).filter((name) => !skipped.includes(name));
    return names.map((name) => `"${name}"`).join();
  };
  const tables = await query(
    url,
    `SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = oid
     WHERE relkind = 'r' AND attname = 'session_key' ORDER BY oid`,
  );
  const ofSession = await columnsOf('sessions', 'key', 'id');
  for (let copy = 1; copy <= copies; copy++) {
    const id = `'copy-${copy}-' || original.id`;
    const statements = [
      `INSERT INTO sessions (id, ${ofSession}) SELECT ${id}, ${ofSession} FROM sessions original
       WHERE starts_with(id, '${prefix}') ORDER BY key`,
    ];
    for (const { relname: table } of tables) {
      const columns = await columnsOf(table, 'session_key');
      statements.push(
        `INSERT INTO ${table} (session_key, ${columns}) SELECT copied.* FROM (
           SELECT original.key AS old, copy.key FROM sessions original
           JOIN sessions copy ON copy.id = ${id} ORDER BY copy.key
         ) keys, LATERAL (
           SELECT keys.key, ${columns} FROM ${table} WHERE session_key = keys.old OFFSET 0
         ) copied`,
      );
    }
    await query(url, statements.join(';'));
  }
  await query(url, 'VACUUM ANALYZE');
}
