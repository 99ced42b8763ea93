import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, chown, rm, stat, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { eventually } from './support/command.js';
import { query, scratchFolder } from './support/library.js';
import { freePorts, startPostgres } from './support/servers.js';

const program = (name) =>
  [...process.env.PATH.split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find(existsSync);

export const OPENSSL = program('openssl');
export const PGBOUNCER = program('pgbouncer');

const ACCESS = `
host      all postgres  127.0.0.1/32 trust
hostssl   all trusted   127.0.0.1/32 trust
hostssl   all cleartext 127.0.0.1/32 password
hostssl   all certified 127.0.0.1/32 cert
hostnossl all plain     127.0.0.1/32 scram-sha-256
host      all plain     127.0.0.1/32 reject
hostssl   all all       127.0.0.1/32 scram-sha-256
`;

/** Postgres as it is hosted: TLS only, from a private authority, for the address 127.0.0.1. */
export async function startHostedPostgres() {
  const server = await startPostgres();
  const [{ data_directory: folder }] = await query(server.url, 'SHOW data_directory');
  const { uid, gid } = await stat(folder);
  const issue = async (name, ...flags) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
    const files = ['-subj', `/CN=${name}`, '-keyout', `${name}.key`, '-out', `${name}.crt`];
    execFileSync(OPENSSL, ['req', '-x509', ...key, ...files, ...flags], {
      cwd: folder,
      stdio: 'ignore',
    });
    await chown(join(folder, `${name}.key`), uid, gid);
  };
  const signed = ['-CA', 'ca.crt', '-CAkey', 'ca.key'];
  await issue('ca');
  await issue('other-ca');
  await issue('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1');
  await issue('certified', ...signed);
  await writeFile(join(folder, 'pg_hba.conf'), ACCESS);
  await writeFile(join(folder, 'postgresql.auto.conf'), "ssl = on\nssl_ca_file = 'ca.crt'\n");
  await server.stop();
  await server.start();
  for (const role of ['app', 'trusted', 'cleartext', 'certified', 'plain']) {
    await query(server.url, `CREATE ROLE ${role} LOGIN PASSWORD 'p@ss/word'`);
  }
  const { port } = new URL(server.url);
  return {
    ...server,
    port,
    file: (name) => encodeURIComponent(join(folder, name)),
    urlOf: (parameters = '', { role = 'app', host = '127.0.0.1', database = 'postgres' } = {}) =>
      `postgresql://${role}:p%40ss%2Fword@${host}:${port}/${database}?${parameters}`,
  };
}

/** PgBouncer in transaction mode, handing out its server connections in turn. */
export async function startPooler(serverPort) {
  const folder = await scratchFolder();
  await chmod(folder, 0o755);
  const [port] = await freePorts(1);
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${serverPort} user=postgres`,
    '[pgbouncer]',
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any`,
    'pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1',
  ];
  await writeFile(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const user = process.getuid() === 0 ? ['-u', 'postgres'] : [];
  const child = spawn(PGBOUNCER, [...user, 'pgbouncer.ini'], { cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const urlOf = (database) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  await eventually(() => query(urlOf('postgres'), 'SELECT 1').catch(() => false));
  return {
    urlOf,
    async remove() {
      child.kill('SIGKILL');
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
