import { afterAll, afterEach, beforeAll, expect, it, jest } from '@jest/globals';
import { startMockS3 } from './mock-s3.fixture.js';
import { eventually } from './support/command.js';
import { afterThisTest, aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png, sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

const SOUND = { missing: 0, corrupt: 0, orphaned: 0, leftover: 0 };
let store, service;

beforeAll(async () => {
  store = await startMockS3();
  service = await startService({ env: store.env });
});
afterEach(() => {
  store.deletes = 'at once';
});
afterAll(async () => {
  store.close();
  await service.stop();
});

const imageOf = async (from, id) => (await from.get(`/sessions/${id}/iterations/0/image`)).bytes;
const verify = async (from) => (await from.get('/verification')).data.counts;

it('stores a large image in a store that does not answer Expect: 100-continue', async () => {
  const image = await png('large', 1200, 1200);
  await service.record('large', { image });
  expect(sha256(await imageOf(service, 'large'))).toBe(sha256(image));
});

it('counts no orphan for an image whose delete begins after verify has listed it', async () => {
  const image = await png('listed');
  await service.record('listed', { image });
  const originals = await service.provider('images/originals.service.js', 'OriginalsService');
  const list = originals.files.bind(originals);
  const listed = [];
  const spy = jest.spyOn(originals, 'files').mockImplementation(async function* () {
    for await (const files of list()) {
      listed.push(...files.map(({ hash }) => hash));
      store.deletes = 'after a 504';
      await service.delete('/sessions/listed?permanent=true');
      yield files;
    }
  });
  afterThisTest(() => spy.mockRestore());

  expect(await verify(service)).toMatchObject(SOUND);
  expect(listed).toContain(sha256(image));
  expect(store.applyDelayedDeletes()).toContain(true);
});

it('keeps an image that is recorded again before a failed delete lands, time after time', async () => {
  const image = await png('again');
  await service.record('again', { image });
  store.deletes = 'after a 504';
  for (let round = 0; round < 3; round++) {
    await service.delete('/sessions/again?permanent=true');
    await service.record('again', { image });
    expect(await verify(service)).toMatchObject(SOUND);
    expect(store.applyDelayedDeletes()).toContain(true);
    expect(await imageOf(service, 'again')).toEqual(image);
  }

  store.deletes = 'at once';
  await service.delete('/sessions/again?permanent=true');
  expect(store.keysOf(sha256(image))).toEqual([]);
});

it('keeps an image that is recorded again before the delete of a killed replica lands', async () => {
  const own = await startMockS3();
  afterThisTest(own.close);
  const options = { library: await aLibrary(), env: own.env };
  const [image, other] = [await png('killed'), await png('other')];
  const killed = await aSpawnedService(options);
  await killed.record('first', { image }, { image: other });
  own.deletes = 'unanswered';
  const deleting = killed.delete('/sessions/first?permanent=true').catch(() => undefined);
  await eventually(() => own.delayedDeletes.length >= 2);
  await killed.stop('SIGKILL');
  await deleting;

  own.deletes = 'after a 504';
  const next = await aService(options);
  await next.record('second', { image });
  own.applyDelayedDeletes();
  expect(await imageOf(next, 'second')).toEqual(image);
  expect(await verify(next)).toMatchObject(SOUND);
});

it('deletes later what it could not delete at first', async () => {
  const image = await png('later');
  await service.record('later', { image });
  store.deletes = 'after a 504';
  await service.delete('/sessions/later?permanent=true');
  store.delayedDeletes.length = 0;
  expect(store.keysOf(sha256(image))).toHaveLength(1);
  store.deletes = 'at once';
  await service.delete('/orphans');
  expect(store.keysOf(sha256(image))).toEqual([]);
});

it('removes a write that reached a retired key late, and spares the image', async () => {
  const image = await png('stray');
  await service.record('stray', { image });
  const [retired] = store.keysOf(sha256(image));
  await service.delete('/sessions/stray?permanent=true');
  await service.record('stray', { image });
  store.objects.set(retired, image);
  expect((await service.delete('/orphans')).data).toEqual({ orphaned: 0, leftover: 1 });
  expect(store.keysOf(sha256(image))).toHaveLength(1);
  expect(await imageOf(service, 'stray')).toEqual(image);
});

it('puts back a damaged image on import, and downloads no sound one to find out', async () => {
  const image = await png('mended');
  const send = () => service.post('/sessions/mended/imports', form({ files: [image, 'a.png'] }));
  await send();
  const [key] = store.keysOf(sha256(image));
  // Its thumbnail is made now, so that the background does not download it later.
  const path = 'resolution/pictures/thumbnail-maker.service.js';
  const thumbnails = await service.provider(path, 'ThumbnailMaker');
  expect(await thumbnails.catchUp(Infinity, new Set([sha256(image)]))).toBe(0);
  store.requests.length = 0;
  expect((await send()).data.storage.restored).toBe(0);
  // The service also reads its roll-call token, on a timer.
  expect(store.requests.filter((request) => request.key === key)).toEqual([
    { method: 'HEAD', key },
  ]);

  store.objects.set(key, Buffer.alloc(image.length));
  expect((await service.get('/sessions/mended/iterations/0/image')).status).toBe(404);
  expect((await send()).data.storage).toMatchObject({ restored: 1, copied: 1 });
  expect(await imageOf(service, 'mended')).toEqual(image);
});
