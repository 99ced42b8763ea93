import type pg from 'pg';
import { PooledClient, type Statement } from '../pooled-client.js';
import { watchSilence } from './watch-silence.js';

export interface ServerConfig extends pg.ClientConfig {
  enableChannelBinding?: boolean;
  requireChannelBinding?: boolean;
  /** A pooler may run each transaction on another connection, which lacks our named statements. */
  isBehindPooler?: boolean;
  silenceMs?: number;
}

const SILENCE_MS = 5_000;

const UNBOUND =
  'channel_binding=require needs TLS and a SCRAM-SHA-256 password, which the server does not ask for; take the parameter out if you trust the network';

/** A connection to a database server, with what libpq and poolers need and the driver lacks. */
export class ServerClient extends PooledClient {
  /** The server ends a transaction whose service has frozen or been cut off, and so frees its locks. */
  protected override readonly localSettings = ["idle_in_transaction_session_timeout = '60s'"];
  private readonly isBehindPooler: boolean;

  constructor(config: ServerConfig = {}) {
    super(config);
    // Without this, a certificate is checked against `localhost` when the host is an IP address.
    if (typeof config.ssl === 'object') Object.assign(config.ssl, { host: this.host });
    if (config.requireChannelBinding) this.refuseUnboundLogin();
    // A pooler is assumed until `negotiate` has found out, as that is safe either way.
    const { isBehindPooler = true, silenceMs = SILENCE_MS } = config;
    this.isBehindPooler = isBehindPooler;
    const newClient = (overrides: pg.ClientConfig): pg.Client =>
      new ServerClient({ ...config, ...overrides, silenceMs: 0 });
    this.once('connect', () => {
      watchSilence(this, { silenceMs, isBehindPooler, newClient });
    });
  }

  protected override rewrite(statement: Statement): Statement {
    const isUnnamed = this.isBehindPooler && typeof statement === 'object';
    return isUnnamed ? { ...statement, name: undefined } : statement;
  }

  /** These listeners come before the driver's, so no password is sent to a server that fails. */
  private refuseUnboundLogin(): void {
    const { connection } = this;
    const refuse = (): void => {
      // The server's next messages may have arrived already.
      connection.removeAllListeners('readyForQuery');
      connection.stream.destroy(new Error(UNBOUND));
    };
    connection
      .on('authenticationCleartextPassword', refuse)
      .on('authenticationMD5Password', refuse)
      .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
        if (!this.ssl || !mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse();
      })
      .on('authenticationOk', refuse)
      .on('authenticationSASLFinal', () => connection.off('authenticationOk', refuse));
  }
}
