import { mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { copyFolder } from './data-folder.fixture.js';
import { eventually, run } from './support/command.js';
import { query } from './support/library.js';
import { aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { bearer } from './support/raw-http.js';
import { describeWith, INITDB, startPostgres } from './support/servers.js';

const aFolder = async () => (await aLibrary({ embedded: true, fromNothing: true })).dataDir;
const tryRecording = async (service, prompt) =>
  service.post('/sessions/s/iterations', { prompt, image: (await png(prompt)).toString('base64') });

describeWith({ "Postgres's initdb": INITDB })('services on one database', () => {
  let postgres;
  let databases = 0;
  beforeAll(async () => (postgres = await startPostgres()));
  afterAll(() => postgres?.remove());

  async function aDatabase(template = 'template1') {
    const name = `shared_${databases++}`;
    await query(postgres.url, `CREATE DATABASE ${name} TEMPLATE ${template}`);
    return new URL(`/${name}`, postgres.url).href;
  }
  const on = (DATABASE_URL, PENTIMENTO_DATA_DIR) => ({
    library: { env: { DATABASE_URL, PENTIMENTO_DATA_DIR } },
  });

  it('start only once when two begin together with different folders', async () => {
    const [url, ...folders] = await Promise.all([aDatabase(), aFolder(), aFolder()]);
    const starts = await Promise.allSettled(folders.map((folder) => aService(on(url, folder))));
    const winner = starts.findIndex(({ status }) => status === 'fulfilled');
    expect(starts[1 - winner].reason.message).toContain(`but in ${folders[winner]}`);
  });

  it('refuse another folder though there is no image yet, and the first has stopped', async () => {
    const [url, first, second] = await Promise.all([aDatabase(), aFolder(), aFolder()]);
    await (await aService(on(url, first))).stop();
    await expect(aService(on(url, second))).rejects.toThrow(`but in ${first}`);
    await aService(on(url, first));
  });

  it('refuse a copy of the folder, and take the folder itself by another path', async () => {
    const [url, folder, copy, alias] = await Promise.all([aDatabase(), ...[1, 2, 3].map(aFolder)]);
    const first = await aService(on(url, folder));
    await tryRecording(first, 'a heron');
    symlinkSync(join(folder, 'images'), join(alias, 'images'));
    const replica = await aService(on(url, alias));
    copyFolder(folder, copy);
    await expect(aService(on(url, copy))).rejects.toThrow('Another Pentimento is running');

    await tryRecording(first, 'a walrus');
    expect((await replica.get('/sessions/s/iterations/1/image')).bytes).toEqual(
      await png('a walrus'),
    );
  });

  it('start with a moved folder, and from a backup of both', async () => {
    const [url, folder, moved, backup] = await Promise.all([
      aDatabase(),
      ...[1, 2, 3].map(aFolder),
    ]);
    const first = await aService(on(url, folder));
    await tryRecording(first, 'a heron');
    await first.stop();
    const restored = await aDatabase(new URL(url).pathname.slice(1));
    copyFolder(folder, backup);
    renameSync(folder, moved);
    for (const pair of [on(url, moved), on(restored, backup)]) {
      const service = await aService(pair);
      expect((await service.get('/sessions/s/iterations/0/image')).status).toBe(200);
    }
  });

  it('stop taking images when a copy has started while they were frozen', async () => {
    const [url, folder, copy] = await Promise.all([aDatabase(), aFolder(), aFolder()]);
    const frozen = await aSpawnedService(on(url, folder));
    copyFolder(folder, copy);
    process.kill(frozen.pid, 'SIGSTOP');
    const second = await aService(on(url, copy)).finally(() => process.kill(frozen.pid, 'SIGCONT'));
    await eventually(async () => (await fetch(`${frozen.url}/readyz`)).status === 503);
    expect((await tryRecording(frozen, 'a heron')).body.code).toBe('UNAVAILABLE');
    await second.stop();
    await eventually(async () => (await tryRecording(frozen, 'a heron')).status === 201);
  });

  it('store only hashes of keys, and learn of those that the other makes and revokes', async () => {
    const [url, folder] = await Promise.all([aDatabase(), aFolder()]);
    const { library } = on(url, folder);
    await aService({ library });
    const replica = await aService({ library, env: { PENTIMENTO_API_KEY: 'k'.repeat(40) } });
    const keys = async (...args) => (await run(['keys', ...args], library.env)).stdout.trim();
    const key = await keys('create');
    const id = key.split('_')[1];
    const status = async () => (await replica.get('/sessions', undefined, bearer(key))).status;

    const stored = JSON.stringify(await query(url, 'SELECT * FROM api_keys'));
    expect([stored.includes(id), stored.includes(key.slice(-20))]).toEqual([true, false]);
    expect(await status()).toBe(200);
    await keys('revoke', id);
    await eventually(async () => (await status()) === 401);
  });

  it('keep an image that one records while the delete of another, which lost its lock, is late', async () => {
    const [url, folder] = await Promise.all([aDatabase(), aFolder()]);
    const [one, other] = [await aService(on(url, folder)), await aService(on(url, folder))];
    const image = await png('a heron');
    await one.record('old', { image });

    const blobs = await one.provider('images/store/blob-store.js', 'BlobStore');
    const remove = blobs.delete.bind(blobs);
    blobs.delete = async (key) => {
      await query(
        url,
        `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
         WHERE state = 'idle in transaction' AND datname = current_database()`,
      );
      await other.record('new', { image });
      await remove(key);
    };
    await one.delete('/sessions/old?permanent=true');
    await (await one.provider('sessions/storage/image-sweeper.service.js', 'ImageSweeper')).sweep();
    expect((await other.get('/sessions/new/iterations/0/image')).bytes).toEqual(image);
  });
});

it('writes nothing to the mount point of an image folder that is gone, and heals', async () => {
  const service = await aService({ env: { PENTIMENTO_DEMO: 'false' } });
  const [images, away] = ['images', 'away'].map((name) => join(service.library.dataDir, name));
  renameSync(images, away);
  mkdirSync(images);
  expect((await tryRecording(service, 'a heron')).body.code).toBe('UNAVAILABLE');
  expect(readdirSync(images)).toEqual([]);
  renameSync(away, images);
  expect((await tryRecording(service, 'a heron')).data.index).toBe(0);
});
