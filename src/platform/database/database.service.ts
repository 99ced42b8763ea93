import { hash } from 'node:crypto';
import { TransactionHost } from '@nestjs-cls/transactional';
import type { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Injectable } from '@nestjs/common';
import type { PoolClient, QueryResultRow } from 'pg';
import { type EntityManager, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { Semaphore } from '../concurrency/semaphore.js';
import { Settings } from '../config/settings.js';
import { ADVISORY_LOCKS } from './advisory-locks.js';

/**
 * What repositories query through. Inside `transaction`, every call joins that transaction.
 */
@Injectable()
export class Database {
  /** Embedded transactions queue here, so that a read waits for one of them and not for all. */
  private readonly writers?: Semaphore;

  constructor(
    private readonly host: TransactionHost<TransactionalAdapterTypeOrm>,
    { databaseUrl }: Settings,
  ) {
    if (!databaseUrl) this.writers = new Semaphore(1, Infinity);
  }

  get manager(): EntityManager {
    return this.host.tx;
  }

  /**
   * True inside a transaction on the embedded engine, where every other query waits for it to end.
   * The caller must then not wait for another request's work, which may be waiting in turn.
   */
  get isBlockingOthers(): boolean {
    return this.writers !== undefined && this.host.isTransactionActive();
  }

  /** Runs `work` in the transaction that is open, or else in a new one. */
  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.host.isTransactionActive()) return work();
    const transact = (): Promise<Result> => this.host.withTransaction(work);
    return this.writers ? this.writers.run(1, transact) : transact();
  }

  /**
   * Every read in `work` sees the database as it was at one moment. On the embedded engine that is
   * done by keeping the writers waiting, since a transaction would stop the readers too.
   */
  snapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.writers
      ? this.writers.run(1, work)
      : this.host.withTransaction({ isolationLevel: 'REPEATABLE READ' }, work);
  }

  /** Takes a lock that all processes see, until the transaction ends. */
  async lock(name: keyof typeof ADVISORY_LOCKS, { shared = false } = {}): Promise<void> {
    const take = shared ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock';
    await this.query(`SELECT ${take}($1)`, [ADVISORY_LOCKS[name]]);
  }

  query<Result>(sql: string, values: unknown[] = []): Promise<Result> {
    return this.manager.query<Result>(sql, values);
  }

  /**
   * Like `query`, but each connection parses and plans the statement only once, which is about
   * half of a short query's time. It is kept for good, so `sql` must be one of a fixed few.
   *
   * Postgres plans again whenever an argument's value might give a better plan. Write an array as
   * `(SELECT $1::int[])` to keep its length from the planner.
   */
  async queryPrepared<Row extends QueryResultRow>(sql: string, values: unknown[]): Promise<Row[]> {
    const { manager } = this;
    const runner = manager.queryRunner ?? manager.dataSource.createQueryRunner();
    try {
      if (runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
      const client = (await runner.connect()) as PoolClient;
      const name = `pentimento_${hash('sha256', sql, 'base64url')}`;
      return (await client.query<Row>({ name, text: sql, values })).rows;
    } finally {
      if (runner !== manager.queryRunner) await runner.release();
    }
  }
}
