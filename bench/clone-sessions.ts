import { query } from '../test/support/library.js';

const AT_ONCE = 100;

/**
 * Adds copies of the sessions whose ids start with `prefix`, rows and index alike, but with no
 * activity. They are what recording the same sessions again would store, in a tenth of the time.
 * Each copy differs in the column `renamed`: `id`, or `namespace` for a namespace of its own.
 */
export async function cloneSessions(url, prefix, copies, renamed = 'id') {
  const tables = await query(
    url,
    `SELECT relname AS name, array_agg(attname::text) AS columns
     FROM pg_class JOIN pg_attribute ON attrelid = oid
     WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> 'all_changes'
       AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND attname <> 'key'
     GROUP BY oid, relname ORDER BY oid`,
  );
  // The released build has no namespaces, and no `all_` in its tables' names.
  const sessions = tables.find(({ name }) => /^(all_)?sessions$/.test(name));
  const insert = ({ name, columns }, changed, from) =>
    `INSERT INTO ${name} (${columns.map((column) => `"${column}"`)})
     SELECT ${columns.map((column) => changed[column] ?? `original."${column}"`)} FROM ${from}`;
  const isOriginal = `starts_with(original.id, '${prefix}') AND NOT starts_with(original.${renamed}, 'copy-')`;

  for (let first = 1; first <= copies; first += AT_ONCE) {
    const originals = `generate_series(${first}, ${Math.min(first + AT_ONCE - 1, copies)}) number
      JOIN ${sessions.name} original ON ${isOriginal}`;
    const newName = `'copy-' || number || '-' || original.${renamed}`;
    const sameId = renamed === 'id' ? '' : 'AND copy.id = original.id';
    const statements = [
      `${insert(sessions, { [renamed]: newName }, originals)} ORDER BY number, original.key`,
      `CREATE TEMP TABLE copies AS SELECT original.key AS old, copy.* FROM ${originals}
       JOIN ${sessions.name} copy ON copy.${renamed} = ${newName} ${sameId} ORDER BY copy.key`,
      ...tables
        .filter(({ columns }) => columns.includes('session_key'))
        .map((table) =>
          insert(
            table,
            { session_key: 'copies.key', namespace: 'copies.namespace' },
            `copies, LATERAL (SELECT * FROM ${table.name} WHERE session_key = old OFFSET 0) original`,
          ),
        ),
    ];
    await query(url, statements.join(';'));
  }
  await query(url, 'VACUUM ANALYZE');
}
