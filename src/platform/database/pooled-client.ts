import pg from 'pg';
import { currentNamespace, DEFAULT_NAMESPACE } from '../namespaces/namespace.js';

/** As TypeORM spells it. */
const BEGIN = 'START TRANSACTION';

export type Statement = string | pg.QueryConfig;
type Send = (statement: Statement, ...rest: unknown[]) => Promise<unknown>;

/** The connection through which every statement goes, and which tells the database its namespace. */
export class PooledClient extends pg.Client {
  /** What each transaction begins by setting. */
  protected readonly localSettings: string[] = [];

  constructor(config?: pg.ClientConfig) {
    super(config);
    // The pool stops listening for errors as it hands a connection out, and TypeORM begins a tick
    // later. An error in between would end the process. Now the next query fails instead.
    this.on('error', () => undefined);

    const send = this.query.bind(this) as Send;
    this.query = ((statement: Statement, ...rest: unknown[]) => {
      if (statement === BEGIN) return send(this.begin());
      const run = (): Promise<unknown> => send(this.rewrite(statement), ...rest);
      const isOnItsOwn = this.getTransactionStatus() === 'I';
      return isOnItsOwn && currentNamespace() !== DEFAULT_NAMESPACE
        ? this.inTransaction(send, run)
        : run();
    }) as pg.Client['query'];
  }

  protected rewrite(statement: Statement): Statement {
    return statement;
  }

  /** Settings last for one transaction, since a pooler refuses or mixes up those of a connection. */
  private begin(): string {
    const namespace = `pentimento.namespace = ${pg.escapeLiteral(currentNamespace())}`;
    return [BEGIN, ...[namespace, ...this.localSettings].map((one) => `SET LOCAL ${one}`)].join(
      ';',
    );
  }

  private async inTransaction(send: Send, run: () => Promise<unknown>): Promise<unknown> {
    await send(this.begin());
    // After a failure, COMMIT rolls back.
    return run().finally(() => send('COMMIT'));
  }
}
