// Checks an open database's files against its catalogue, which needs no manifest.
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { messageOf } from '../../errors/failure.js';
import { describeLoss } from './database-files.js';
import { sizeOf } from './manifest.js';

/** Postgres numbers its own objects below this. */
const FIRST_USER_OID = 16_384;

interface Relation {
  name: string;
  file: string;
  isTable: boolean;
  /** One of our indexes, which can be built again from its table. */
  isRebuildable: boolean;
  /** For one of our tables, the first column of its primary key. */
  keyColumn: string | null;
}

async function listRelations(pglite: PGlite): Promise<Relation[]> {
  const { rows } = await pglite.query<Relation>(
    `SELECT c.oid::regclass::text AS name, pg_relation_filepath(c.oid) AS file,
            relkind IN ('r', 't', 'm') AS "isTable",
            relkind = 'i' AND c.oid >= ${FIRST_USER_OID} AS "isRebuildable",
            pg_get_indexdef(indexrelid, 1, false) AS "keyColumn"
     FROM pg_class c
     LEFT JOIN pg_index ON indrelid = c.oid AND indisprimary AND c.oid >= ${FIRST_USER_OID}
     WHERE relpersistence = 'p' AND pg_relation_filepath(c.oid) IS NOT NULL`,
  );
  return rows;
}

export async function rebuildableFiles(pglite: PGlite): Promise<string[]> {
  const relations = await listRelations(pglite);
  return relations.filter(({ isRebuildable }) => isRebuildable).map(({ file }) => file);
}

/** Names a table whose file is lost. If there is none, it rebuilds the indexes whose files are. */
export async function checkRelations(pglite: PGlite, folder: string): Promise<string | undefined> {
  const withoutData = (await listRelations(pglite))
    .map((relation) => ({ ...relation, size: sizeOf(join(folder, relation.file)) }))
    .filter(({ size }) => !size);

  for (const relation of withoutData.filter(({ isRebuildable }) => !isRebuildable)) {
    const { file, size, isTable } = relation;
    if (size === undefined || !isTable || (await hasIndexedRows(pglite, relation))) {
      return describeLoss(file, size);
    }
  }
  for (const { name } of withoutData.filter(({ isRebuildable }) => isRebuildable)) {
    await pglite.exec(`REINDEX INDEX ${name}`);
  }
  return undefined;
}

/** Whether the index of a table with an empty file leads to rows, which must then be lost. */
async function hasIndexedRows(
  pglite: PGlite,
  { name, file, keyColumn }: Relation,
): Promise<boolean> {
  if (keyColumn === null) return false;
  try {
    await pglite.exec(
      `SET LOCAL enable_seqscan = off; SELECT ctid FROM ${name} ORDER BY ${keyColumn} LIMIT 1`,
    );
    return false;
  } catch (error) {
    // It may be the index's own file that cannot be read.
    return messageOf(error).includes(`"${file}"`);
  }
}
