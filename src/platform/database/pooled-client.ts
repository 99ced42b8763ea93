import pg from 'pg';

/**
 * A connection whose loss never ends the process. The pool stops listening for errors as it hands
 * one out, and TypeORM begins a tick later; a server that shuts down in between would go unheard.
 */
export class PooledClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    // Its next query fails, and the pool then drops it.
    this.on('error', () => undefined);
  }
}
