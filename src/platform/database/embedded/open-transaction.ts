import type { QueryResultRow } from 'pg';
import type { EmbeddedClient, SendQuery } from './embedded-client.js';

/** A read inside a transaction takes five statements, so a short transaction is just waited for. */
const WAIT_MS = 10;

/** Each row fetched opens the cursor `snapshot_read`, on the snapshot that this cursor was given. */
const DECLARE_SNAPSHOT = `DECLARE snapshot NO SCROLL CURSOR FOR
  SELECT open_snapshot_read() AS opened FROM (SELECT generate_series(1, 2147483647)) AS reads`;

/**
 * The transaction that has the embedded engine's one connection. Other requests' reads run between
 * its statements, and see none of its changes: they go through a cursor that was declared before
 * the first change, and a Postgres cursor keeps the view of the database that it began with.
 */
export class OpenTransaction {
  /** Resolves once the transaction has committed or rolled back. */
  readonly ended: Promise<void>;
  end!: () => void;

  private readonly isLong: Promise<void>;
  private markLong!: () => void;
  private client?: EmbeddedClient;

  constructor() {
    this.ended = new Promise((resolve) => (this.end = resolve));
    this.isLong = new Promise((resolve) => (this.markLong = resolve));
  }

  /** Runs the transaction's own work, which must be the first thing in it. */
  async run<Result>(client: EmbeddedClient, work: () => Promise<Result>): Promise<Result> {
    await client.exclusively((send) => send(DECLARE_SNAPSHOT));
    this.client = client;
    const timer = setTimeout(this.markLong, WAIT_MS);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      this.client = undefined;
    }
  }

  /** `undefined` if the statement writes or fails, or the transaction ends before its turn. */
  async tryRead(sql: string, values: unknown[]): Promise<QueryResultRow[] | undefined> {
    await Promise.race([this.isLong, this.ended]);
    return this.client
      ?.exclusively(async (send) => this.client && readSnapshot(send, sql, values))
      .catch(() => undefined);
  }
}

async function readSnapshot(
  send: SendQuery,
  sql: string,
  values: unknown[],
): Promise<QueryResultRow[] | undefined> {
  // Without the savepoint, a read that failed would abort the transaction.
  await send('SAVEPOINT snapshot_read');
  try {
    await send(...settingOf(sql, values));
    const { rows } = await send('FETCH snapshot');
    const [{ opened }] = rows as [{ opened: boolean }];
    return opened ? ((await send('FETCH ALL snapshot_read')).rows as QueryResultRow[]) : undefined;
  } finally {
    await send('ROLLBACK TO snapshot_read; RELEASE snapshot_read');
  }
}

/** A cursor takes no arguments, so the read goes in a setting. Postgres quotes its values. */
function settingOf(sql: string, values: unknown[]): [string, unknown[]] {
  const template = sql.replaceAll('%', '%%').replace(/\$(\d+)/g, (_, at: string) => `%${at}$L`);
  const parameters = [template, ...values].map(
    (value, at) => `$${at + 1}::${ArrayBuffer.isView(value) ? 'bytea' : 'text'}`,
  );
  return [
    `SELECT FROM set_config('pentimento.snapshot_read', format(${parameters.join()}), true)`,
    [template, ...values],
  ];
}
