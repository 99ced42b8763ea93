import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service;
beforeAll(async () => (service = await startService()));
afterAll(() => service?.stop());

async function isStored(image) {
  const files = await readdir(join(service.library.dataDir, 'images'), { recursive: true });
  return files.some((file) => file.endsWith(sha256(image)));
}

describe('sessions', () => {
  it('are created, read, renamed and deleted', async () => {
    const created = await service.post('/sessions', { id: 'logo', name: 'Logo <b>' });
    expect(created).toMatchObject({
      status: 201,
      data: { id: 'logo', name: 'Logo <b>', iterationCount: 0, currentIndex: null },
    });
    expect((await service.get('/sessions/logo')).data).toEqual(created.data);
    expect((await service.post('/sessions', { id: 'logo' })).body.code).toBe('CONFLICT');

    await service.patch('/sessions/logo', { name: 'Marca ✓' });
    expect((await service.get('/sessions/logo')).data.name).toBe('Marca ✓');

    expect((await service.delete('/sessions/logo')).status).toBe(200);
    expect((await service.get('/sessions/logo')).body.code).toBe('SESSION_NOT_FOUND');
  });

  it('get an id when none is given, and take one of the greatest length', async () => {
    const { data } = await service.post('/sessions');
    expect((await service.get(`/sessions/${data.id}`)).data.name).toBe(data.id);
    await service.post('/sessions', { id: 'x'.repeat(128) });
    expect((await service.get(`/sessions/${'x'.repeat(128)}`)).status).toBe(200);
  });

  it('are listed last updated first, each once across pages', async () => {
    await Promise.all(
      ['p1', 'p2', 'p3', 'p4', 'p5'].map((id) => service.post('/sessions', { id })),
    );
    await service.record('p2', 'touched');
    const whole = (await service.get('/sessions')).data.items.map(({ id }) => id);
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const { data } = await service.get('/sessions', { limit: 2, cursor });
      paged.push(...data.items.map(({ id }) => id));
      cursor = data.nextCursor;
    }
    expect(whole[0]).toBe('p2');
    expect(paged).toEqual(whole);
  });

  it('free their images when deleted, but not one that another session holds', async () => {
    const [own, shared] = await Promise.all([png('own'), png('shared')]);
    await service.record('doomed', { image: own }, { image: shared });
    await service.record('keeper', { image: shared });
    await service.delete('/sessions/doomed?permanent=true');
    expect([await isStored(own), await isStored(shared)]).toEqual([false, true]);
  });

  it('start afresh when an id is used again', async () => {
    const record = async (seed) =>
      service.post(
        '/sessions/again/iterations',
        { image: (await png(seed)).toString('base64') },
        { 'idempotency-key': 'k' },
      );
    await record('old');
    const { headers } = await service.get('/sessions/again/iterations/0/image');
    await service.delete('/sessions/again?permanent=true');

    expect((await record('new')).data).toMatchObject({ index: 0, sessionCreated: true });
    const fetched = await service.get('/sessions/again/iterations/0/image', undefined, {
      'if-none-match': headers.get('etag'),
    });
    expect(fetched.bytes).toEqual(await png('new'));
  });
});

describe('iterations', () => {
  it('are listed in either order, across pages', async () => {
    await service.record('paged', 'a', 'b', 'c');
    const page = async (query) => (await service.get('/sessions/paged/iterations', query)).data;
    const first = await page({ order: 'desc', limit: 2 });
    const second = await page({ order: 'desc', limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items].map(({ prompt }) => prompt)).toEqual(['c', 'b', 'a']);
    expect(second.nextCursor).toBeNull();
    expect((await page()).items.map(({ prompt }) => prompt)).toEqual(['a', 'b', 'c']);
  });

  it('serve a preview, and 304 for a picture that the caller has', async () => {
    await service.record('pictures', { image: await png(1, 400, 200) });
    const path = '/sessions/pictures/iterations/0/image';
    const preview = await service.get(path, { maxSize: 100 });
    expect(await sharp(preview.bytes).metadata()).toMatchObject({
      format: 'webp',
      width: 100,
      height: 50,
    });

    const known = { 'if-none-match': preview.headers.get('etag') };
    expect((await service.get(path, { maxSize: 100 }, known)).status).toBe(304);
    expect((await service.get(path, undefined, known)).status).toBe(200);
  });

  it('say which indices exist', async () => {
    await service.record('bounds', 'a', 'b');
    expect((await service.get('/sessions/bounds/iterations/9')).body.error).toBe(
      "Session 'bounds' has iterations 0 to 1; 9 is out of bounds.",
    );
  });
});

describe('erasing', () => {
  it('removes the iteration, its labels and its image, and keeps its index taken', async () => {
    const image = await png('erased');
    await service.record('erase', 'kept', { prompt: 'secret', image });
    await service.put('/sessions/erase/labels/final', { iterationIndex: 1 });

    expect(
      (await service.delete('/sessions/erase/iterations/1?permanent=true')).data,
    ).toMatchObject({
      iterationCount: 2,
      currentIndex: 0,
    });
    for (const path of [
      'iterations/1',
      'iterations/1/image',
      'compare?iterationIndex1=0&iterationIndex2=1',
    ]) {
      expect(await service.get(`/sessions/erase/${path}`)).toMatchObject({
        status: 410,
        body: { code: 'ITERATION_ERASED' },
      });
    }
    expect(await isStored(image)).toBe(false);
    expect((await service.delete('/sessions/erase/labels/final')).body.code).toBe('NOT_FOUND');
    expect(await service.record('erase', 'next')).toMatchObject([{ index: 2, parentIndex: 0 }]);
    expect(
      (await service.get('/sessions/erase/iterations')).data.items.map(({ index }) => index),
    ).toEqual([0, 2]);
  });

  it('frees an image with its last holder, and its preview with it', async () => {
    const image = await png('twice');
    for (const id of ['one', 'two']) await service.record(id, { image });
    const preview = () => service.get('/sessions/two/iterations/0/image', { maxSize: 32 });
    await service.delete('/sessions/one?permanent=true');
    expect((await preview()).status).toBe(200);
    await service.delete('/sessions/two/iterations/0?permanent=true');
    expect((await preview()).status).toBe(410);
    expect(await isStored(image)).toBe(false);
  });

  it('leaves no current iteration when none is left', async () => {
    await service.record('bare', 'only');
    expect((await service.delete('/sessions/bare/iterations/0')).data.currentIndex).toBeNull();
  });
});
