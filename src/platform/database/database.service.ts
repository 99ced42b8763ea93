import { createHash } from 'node:crypto';
import { TransactionHost } from '@nestjs-cls/transactional';
import type { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Injectable } from '@nestjs/common';
import type { PoolClient, QueryResultRow } from 'pg';
import { type EntityManager, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { Settings } from '../config/settings.js';
import type { EmbeddedClient } from './embedded/embedded-client.js';
import { SharedConnection } from './embedded/shared-connection.js';

/** What repositories query through. Inside `transaction`, every call joins that transaction. */
@Injectable()
export class Database {
  private readonly statementNames = new Map<string, string>();
  private readonly embedded?: SharedConnection;

  constructor(
    private readonly host: TransactionHost<TransactionalAdapterTypeOrm>,
    { databaseUrl }: Settings,
  ) {
    if (!databaseUrl) this.embedded = new SharedConnection();
  }

  /** On the embedded engine this waits for any other request's transaction, so read with `query`. */
  get manager(): EntityManager {
    return this.host.tx;
  }

  /** Runs `work` in the transaction that is open, or else in a new one. */
  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.host.isTransactionActive()) return work();
    if (!this.embedded) return this.host.withTransaction(work);
    return this.embedded.transaction((open) =>
      this.host.withTransaction(async () =>
        open.run((await this.manager.queryRunner?.connect()) as EmbeddedClient, work),
      ),
    );
  }

  /**
   * Every read in `work` sees the database as it was at one moment. The embedded engine has no
   * second connection to keep a snapshot on, so there the writers wait.
   */
  snapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    return (
      this.embedded?.withoutWriters(work) ??
      this.host.withTransaction({ isolationLevel: 'REPEATABLE READ' }, work)
    );
  }

  query<Result>(sql: string, values: unknown[] = []): Promise<Result> {
    return this.schedule(sql, values, () => this.manager.query<Result>(sql, values));
  }

  /**
   * Like `query`, but each connection parses and plans the statement only once, which is about
   * half of a short query's time. It is kept for good, so `sql` must be one of a fixed few.
   *
   * Postgres goes on planning anew while an array's real length makes a plan look cheaper. Write
   * `(SELECT $1::int[])` to hide it.
   */
  queryPrepared<Row extends QueryResultRow>(sql: string, values: unknown[]): Promise<Row[]> {
    return this.schedule(sql, values, () => this.sendPrepared<Row>(sql, values));
  }

  private schedule<Rows>(sql: string, values: unknown[], send: () => Promise<Rows>): Promise<Rows> {
    if (!this.embedded || this.host.isTransactionActive()) return send();
    return this.embedded.query(sql, values, send);
  }

  private async sendPrepared<Row extends QueryResultRow>(
    sql: string,
    values: unknown[],
  ): Promise<Row[]> {
    const { manager } = this;
    const runner = manager.queryRunner ?? manager.dataSource.createQueryRunner();
    try {
      if (runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
      const client = (await runner.connect()) as PoolClient;
      return (await client.query<Row>({ name: this.nameOf(sql), text: sql, values })).rows;
    } finally {
      if (runner !== manager.queryRunner) await runner.release();
    }
  }

  private nameOf(sql: string): string {
    const name =
      this.statementNames.get(sql) ??
      `pentimento_${createHash('sha256').update(sql).digest('hex').slice(0, 16)}`;
    this.statementNames.set(sql, name);
    return name;
  }
}
