import type { Socket } from 'node:net';
import pg from 'pg';

/** A pooler keeps a statement waiting while its connections are busy, which looks like a hang. */
const POOLER_PATIENCE = 12;

/** What the driver keeps on a client, and leaves out of its types. */
interface DriverState {
  readyForQuery: boolean;
  processID: number;
}

export interface SilenceConfig {
  /** How long a statement may go unanswered before the server is asked about it. */
  silenceMs: number;
  isBehindPooler: boolean;
  newClient: (overrides: pg.ClientConfig) => pg.Client;
}

/**
 * Ends a connection whose server has hung. A time limit would also end a long migration or a wait
 * for a lock, so a second connection asks whether the server is still at work on the statement.
 */
export function watchSilence(client: pg.Client, config: SilenceConfig): void {
  const socket = client.connection.stream as Socket;
  const state = client as unknown as DriverState;
  const traffic = (): number => socket.bytesRead + socket.bytesWritten;
  let suspectAt: number | undefined;

  async function onSilence(): Promise<void> {
    // A hung server does not answer a goodbye either.
    if (socket.writableEnded) return void socket.destroy();
    if (state.readyForQuery) return;
    const before = traffic();
    const verdict = await askAbout(state.processID, config);
    if (traffic() !== before) return;
    // An idle server's answer may be on its way, so that verdict is needed twice.
    if (verdict === 'hung' || (verdict === 'idle' && suspectAt === before)) {
      socket.destroy(new Error('Connection terminated, as the server has stopped answering'));
    }
    suspectAt = verdict === 'idle' ? before : undefined;
    socket.setTimeout(config.silenceMs);
  }
  socket.setTimeout(config.silenceMs).on('timeout', () => void onSilence());
}

async function askAbout(
  pid: number,
  { silenceMs, isBehindPooler, newClient }: SilenceConfig,
): Promise<'working' | 'idle' | 'hung'> {
  const client = newClient({
    connectionTimeoutMillis: 2 * silenceMs,
    query_timeout: (isBehindPooler ? POOLER_PATIENCE : 2) * silenceMs,
  });
  try {
    await client.connect();
    const { rowCount } = await client.query(
      `SELECT FROM pg_stat_activity WHERE pid = $1 AND coalesce(state, '') NOT LIKE 'idle%'`,
      [pid],
    );
    // A pooler makes up the process id, so there any answer will do.
    return rowCount || isBehindPooler ? 'working' : 'idle';
  } catch (error) {
    // A refusal, such as for too many connections, comes from a server that is alive.
    return error instanceof pg.DatabaseError ? 'working' : 'hung';
  } finally {
    void client.end();
  }
}
