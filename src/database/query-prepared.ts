import { createHash } from 'node:crypto';
import type { PoolClient, QueryResultRow } from 'pg';
import { type EntityManager, QueryRunnerAlreadyReleasedError } from 'typeorm';

const names = new Map<string, string>();

/**
 * Like `manager.query`, but each connection parses and plans the statement only once, which is
 * about half of a short query's time. It is kept for good, so `sql` must be one of a fixed few.
 *
 * Postgres goes on planning anew while an array's real length makes a plan look cheaper. Write
 * `(SELECT $1::int[])` to hide it.
 */
export async function queryPrepared<Row extends QueryResultRow>(
  manager: EntityManager,
  sql: string,
  values: unknown[],
): Promise<Row[]> {
  const name = names.get(sql) ?? `pentimento_${fingerprint(sql)}`;
  names.set(sql, name);
  const runner = manager.queryRunner ?? manager.dataSource.createQueryRunner();
  try {
    if (runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
    const client = (await runner.connect()) as PoolClient;
    return (await client.query<Row>({ name, text: sql, values })).rows;
  } finally {
    if (runner !== manager.queryRunner) await runner.release();
  }
}

function fingerprint(sql: string): string {
  return createHash('sha256').update(sql).digest('hex').slice(0, 16);
}
