import type { QueryResultRow } from 'pg';
import { Semaphore } from '../../common/semaphore.js';
import { OpenTransaction } from './open-transaction.js';

/** Shares the embedded engine's one connection: one writer at a time, and readers beside it. */
export class SharedConnection {
  private readonly writeLock = new Semaphore(1, Infinity);
  private readonly statements = new Set<Promise<unknown>>();
  private open?: OpenTransaction;

  /** While `work` runs, no transaction does. */
  withoutWriters<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.writeLock.run(1, work);
  }

  /** `transact` begins and ends the transaction. */
  transaction<Result>(transact: (open: OpenTransaction) => Promise<Result>): Promise<Result> {
    return this.writeLock.run(1, async () => {
      const open = (this.open = new OpenTransaction());
      try {
        // These are on their way to the pool, where they would wait for the whole transaction.
        await Promise.allSettled(this.statements);
        return await transact(open);
      } finally {
        this.open = undefined;
        open.end();
      }
    });
  }

  /** A statement that belongs to no transaction. `send` runs it on the connection once it is free. */
  query<Rows>(sql: string, values: unknown[], send: () => Promise<Rows>): Promise<Rows> {
    const { open } = this;
    const besideOrAfter = async (): Promise<Rows> => {
      const rows: QueryResultRow[] | undefined = await open?.tryRead(sql, values);
      if (rows) return rows as Rows;
      await open?.ended;
      return send();
    };
    const statement = besideOrAfter().finally(() => this.statements.delete(statement));
    this.statements.add(statement);
    return statement;
  }
}
