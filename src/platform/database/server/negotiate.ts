import { codeOf, messageOf } from '../../errors/failure.js';
import { isOutage } from '../../errors/outage.js';
import { planConnection } from './connection-string.js';
import { ServerClient, type ServerConfig } from './server-client.js';

const NO_TLS = 'The server does not support SSL connections';
const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;

/** Finds which TLS mode the server at a URL accepts, and gives the settings for every later connection. */
export async function negotiate(url: string, timeoutMs?: number): Promise<ServerConfig> {
  const { connectionString, attempts, channelBinding } = planConnection(url);
  const failures: unknown[] = [];
  for (const ssl of attempts) {
    const config: ServerConfig = {
      connectionString,
      ssl,
      enableChannelBinding: channelBinding !== 'disable' && ssl !== false,
      requireChannelBinding: channelBinding === 'require',
    };
    try {
      const isBehindPooler = await probe({ ...config, connectionTimeoutMillis: timeoutMs });
      return { ...config, isBehindPooler };
    } catch (error) {
      // An outage is no reason to fall back on plain text, which every later connection would use.
      if (isOutage(error) || messageOf(error) === 'timeout expired') throw error;
      if (attempts.length === 1 || messageOf(error) !== NO_TLS) failures.push(error);
    }
  }
  throw new Error([...new Set(failures.map(explain))].join('; '), { cause: failures[0] });
}

/** Whether a pooler answers: it announces a process id other than that of the server process. */
async function probe(config: ServerConfig): Promise<boolean> {
  const client = new ServerClient(config);
  let announcedPid: number | undefined;
  client.connection.once('backendKeyData', ({ processID }: { processID: number }) => {
    announcedPid = processID;
  });
  try {
    await client.connect();
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    return rows[0]?.pid !== announcedPid;
  } finally {
    await client.end();
  }
}

function explain(error: unknown): string {
  const [code = '', message] = [codeOf(error), messageOf(error)];
  if (message === NO_TLS) {
    return 'the server has no TLS; turn it on there, or set sslmode=disable if you trust the network';
  }
  if (UNTRUSTED.test(code)) {
    return `its certificate is not trusted (${message}); set sslrootcert to the path of your provider's CA file`;
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return 'its certificate is for another host name; connect by that name, or set sslmode=verify-ca and sslrootcert';
  }
  return message;
}
