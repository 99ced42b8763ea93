import type { QueryResult } from 'pg';
import { Semaphore } from '../../common/semaphore.js';
import { PooledClient } from '../pooled-client.js';
import type { EngineSocket } from './engine-socket.js';

export type SendQuery = (...query: unknown[]) => Promise<QueryResult>;

/** The engine's one connection. Its callers queue, and one may send several statements in a row. */
export class EmbeddedClient extends PooledClient {
  private readonly lock = new Semaphore(1, Infinity);

  /** `never` is the one type that fits all of the driver's overloads. We use only promises. */
  override query(...query: unknown[]): never {
    return this.exclusively((send) => send(...query)) as never;
  }

  /** Makes the running statement fail, unless it ends without reading another page from disk. */
  cancelStatement(): void {
    (this.connection.stream as EngineSocket).cancel();
  }

  exclusively<Result>(work: (send: SendQuery) => Promise<Result>): Promise<Result> {
    return this.lock.run(1, () => work(super.query.bind(this) as SendQuery));
  }
}
