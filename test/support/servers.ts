import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { describe } from '@jest/globals';
import { importOnce } from './built.js';
import { eventually } from './command.js';
import { query, scratchFolder } from './library.js';

process.env.AWS_EC2_METADATA_DISABLED = 'true';
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const DEBIAN = '/usr/lib/postgresql';

function findProgram(name, otherFolders = []) {
  const folders = [...process.env.PATH.split(delimiter), ...otherFolders];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

export const WEED = process.env.TEST_WEED ?? findProgram('weed');
export const INITDB = findProgram(
  'initdb',
  existsSync(DEBIAN) ? readdirSync(DEBIAN).map((major) => join(DEBIAN, major, 'bin')) : [],
);

/** `describe`, skipped with a reason when a program is absent, unless `CI_FULL` demands it. */
export function describeWith(programs) {
  const absent = Object.keys(programs).filter((name) => !programs[name]);
  if (absent.length === 0) return describe;
  const reason = `These tests need ${absent.join(' and ')}.`;
  if (process.env.CI_FULL) throw new Error(reason);
  console.warn(`Skipped. ${reason}`);
  return describe.skip;
}

// Below the ephemeral range, so that no other process takes the port while the server is down.
let nextPort = 20_000 + 200 * Number(process.env.JEST_WORKER_ID ?? 0);

export async function freePorts(count) {
  const ports = [];
  while (ports.length < count) {
    const port = nextPort++;
    const probe = createServer().listen(port, '127.0.0.1');
    try {
      await once(probe, 'listening');
      await once(probe.close(), 'close');
      ports.push(port);
    } catch (error) {
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
  return ports;
}

/** A running server that a test can stop and start again on the same files and ports. */
async function restartable({ folder, launch, probe, stopSignal }) {
  let child, exited;
  const server = {
    async start() {
      child = launch();
      exited = once(child, 'exit');
      await eventually(() => {
        if (child.exitCode !== null) throw new Error(`${child.spawnfile} did not start.`);
        return probe().then(
          () => true,
          () => false,
        );
      });
    },
    signal: (signal) => child.kill(signal),
    async stop(signal = stopSignal) {
      child.kill(signal);
      await exited;
    },
    async remove() {
      await server.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await server.start();
  return server;
}

export async function startPostgres() {
  const folder = await scratchFolder();
  const [port] = await freePorts(1);
  // Postgres refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  if (user.uid) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: 'ignore' };
  spawnSync(
    INITDB,
    ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'],
    options,
  );

  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  // Without fsync (-F), which matters only if the whole machine stops.
  const flags = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const server = await restartable({
    folder,
    launch: () => spawn(join(INITDB, '../postgres'), flags, options),
    probe: () => query(url, 'SELECT 1'),
    stopSignal: 'SIGQUIT',
  });
  return { ...server, url };
}

export async function startSeaweed() {
  const folder = await scratchFolder();
  const credentials = { accessKeyId: 'test-key', secretAccessKey: 'test-secret' };
  const identity = {
    name: 'test',
    credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
    `${part}.port`,
    `${part}.port.grpc`,
  ]);
  const ports = await freePorts(names.length);
  const flags = [
    ...names.map((name, position) => `-${name}=${ports[position]}`),
    ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-s3.ip.bind=127.0.0.1', '-master.telemetry=false'],
    ...['-dir=.', '-s3', '-s3.config=s3.json', '-s3.port.iceberg=0', '-master.raftHashicorp'],
    ...['-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock'],
    ...['-master.volumeSizeLimitMB=64', '-volume.max=32', '-volume.minFreeSpace=0'],
  ];

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const { S3 } = await importOnce('@aws-sdk/client-s3');
  const client = new S3({
    endpoint,
    credentials,
    region: 'us-east-1',
    forcePathStyle: true,
    defaultsMode: 'standard',
    maxAttempts: 1,
  });
  const bucket = { Bucket: 'images' };
  const server = await restartable({
    folder,
    launch: () => spawn(WEED, ['server', ...flags], { cwd: folder, stdio: 'ignore' }),
    async probe() {
      await client.headBucket(bucket).catch(() => client.createBucket(bucket));
      await client.putObject({ ...bucket, Key: 'probe', Body: Buffer.alloc(4096) });
    },
    stopSignal: 'SIGKILL',
  });
  return {
    ...server,
    put: (Key, Body) => client.putObject({ ...bucket, Key, Body }),
    has: async (Prefix) => (await client.listObjectsV2({ ...bucket, Prefix })).Contents?.length > 0,
    env: {
      PENTIMENTO_S3_BUCKET: bucket.Bucket,
      PENTIMENTO_S3_ENDPOINT: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_SESSION_TOKEN: '',
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
    },
  };
}
