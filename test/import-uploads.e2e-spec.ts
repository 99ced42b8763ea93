import { readdir } from 'node:fs/promises';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import {
  bare,
  DAY,
  generated,
  iterationsOf,
  outcomes,
  promptsOf,
  uploadFiles,
} from './import.fixture.js';
import { afterThisTest } from './support/per-test.js';
import { sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service;
beforeAll(async () => {
  service = await startService();
});
afterAll(() => service.stop());

const upload = (...args) => uploadFiles(service, ...args);
const currentOf = async (id) => (await service.get(`/sessions/${id}`)).data.currentIndex;

async function isStored(bytes) {
  const paths = await readdir(service.library.dataDir, { recursive: true });
  return paths.some((path) => path.endsWith(sha256(bytes)));
}

it('reports each file, and lets a bad one stop nothing', async () => {
  const heron = generated('a heron');
  const { status, data } = await upload('mixed', [
    ['b.png', heron],
    ['copy.png', heron],
    ['cut.png', heron.subarray(0, 60)],
    ['huge.png', Buffer.alloc(65 * 1024 * 1024)],
    ['notes.txt', 'to do'],
    ['é "z".png', bare('z')],
  ]);
  expect(status).toBe(200);
  expect(data).toMatchObject({
    sessionCreated: true,
    counts: { imported: 2, duplicate: 1, failed: 3 },
  });
  expect(Object.fromEntries(data.files.map((file) => [file.name, file]))).toMatchObject({
    'b.png': { status: 'imported', index: 0, warnings: [] },
    'copy.png': { status: 'duplicate', index: 0 },
    'cut.png': { reason: expect.stringContaining('cut short') },
    'huge.png': { reason: expect.stringContaining('64 MiB') },
    'notes.txt': { status: 'failed' },
    'é "z".png': { index: 1, warnings: [expect.stringContaining('No generation metadata')] },
  });
  const [first] = await iterationsOf(service, 'mixed');
  expect(first.source).toEqual({ generator: 'automatic1111', fileName: 'b.png', path: 'b.png' });
});

it('orders by the time in the metadata, else the modification time, then by name', async () => {
  await upload('order', [
    ['10.png', generated('fourth'), 5],
    ['9.png', generated('third'), 5],
    ['z.png', generated('second'), 1],
    ['dated.png', generated('first', 1, { 'Creation Time': '2020-01-01T00:00:00Z' }), 9],
  ]);
  const iterations = await iterationsOf(service, 'order');
  expect(iterations.map(({ prompt }) => prompt)).toEqual(['first', 'second', 'third', 'fourth']);
  expect(iterations[1].timestamp).toBe(new Date(DAY + 1000).toISOString());
});

it('keeps the order of a sorted form, and counts no file of it as older', async () => {
  const data = new FormData();
  data.append('sorted', 'true');
  for (const [prompt, seconds] of [
    ['source', 9],
    ['edit', 1],
  ]) {
    data.append('files', new Blob([generated(prompt)]), `${prompt}.png`);
    data.append('lastModified', String(DAY + seconds * 1000));
  }
  await service.post('/sessions/planned/imports', data);
  expect(await promptsOf(service, 'planned')).toEqual(['source', 'edit']);
  expect(await currentOf('planned')).toBe(1);
});

it('counts a copy in a later batch as a duplicate in a dry run too', async () => {
  const rows = Array.from({ length: 66 }, (_, n) => [`${n}.png`, bare(`dry ${n % 65}`), n]);
  const { data } = await upload('dry', rows, '?dryRun=true');
  expect(data.counts).toEqual({ imported: 65, duplicate: 1, failed: 0 });
});

it('matches sidecars by folder and name, however the name is spelt', async () => {
  await upload('sidecars', [
    ['a/1.TXT', 'in a'],
    ['a/1.png', bare(1)],
    ['b/1.png', bare(2)],
    ['b/1.png.json', '{"prompt": "in b"}'],
    ['c/Cafe\u0301.PNG', bare(3)],
    ['c/café.txt', Buffer.from('\ufeffcafé\r\n', 'utf16le')],
  ]);
  expect(await promptsOf(service, 'sidecars')).toEqual(['in a', 'in b', 'café']);
});

it('makes no session and stores no image for failures or a dry run', async () => {
  const unseen = generated('never stored');
  await upload('nothing', [['x.png', 'not an image']]);
  const { data } = await upload('nothing', [['y.png', unseen]], '?dryRun=true');
  expect(data.counts.imported).toBe(1);
  expect((await service.get('/sessions/nothing')).status).toBe(404);
  expect(await isStored(unseen)).toBe(false);
});

it('does not bring back an erased iteration or its image', async () => {
  const regretted = generated('regretted');
  await upload('erased', [['a.png', regretted]]);
  expect(await isStored(regretted)).toBe(true);
  await service.delete('/sessions/erased/iterations/0?permanent=true');
  const { data } = await upload('erased', [
    ['a.png', regretted],
    ['b.png', generated('kept')],
  ]);
  expect(outcomes(data)).toEqual({ 'a.png': 'duplicate', 'b.png': 'imported' });
  expect(await isStored(regretted)).toBe(false);
});

it('imports each file once when requests race', async () => {
  const rows = Array.from({ length: 8 }, (_, n) => [`${n}.png`, generated(`race ${n}`), n]);
  const replies = await Promise.all([1, 2, 3, 4].map(() => upload('race', rows)));
  expect(replies.map(({ data }) => data.counts.imported).sort()).toEqual([0, 0, 0, 8]);
  expect((await service.get('/sessions/race/iterations/7/image')).bytes).toEqual(rows[7][1]);
});

it('keeps the files before the one that a quota refuses, and no image of the rest', async () => {
  const rows = [0, 1, 2].map((at) => [`${at}.png`, bare(`quota ${at}`), at]);
  const blobs = await service.provider('dist/images/store/blob-store.js', 'BlobStore');
  const put = blobs.put.bind(blobs);
  const refusal = Object.assign(new Error('over quota'), { code: 'EDQUOT' });
  const spy = jest
    .spyOn(blobs, 'put')
    .mockImplementation((key, bytes) =>
      bytes.equals(rows[1][1]) ? Promise.reject(refusal) : put(key, bytes),
    );
  afterThisTest(() => spy.mockRestore());
  expect((await upload('quota', rows)).data.counts).toEqual({
    imported: 1,
    duplicate: 0,
    failed: 2,
  });
  expect(await isStored(rows[2][1])).toBe(false);
});

it.each([
  [form({ lastModified: '5' }), 'no files'],
  [form({ image: bare(1) }), "'image' is not understood"],
  [form({ files: bare(1), lastModified: 'yesterday' }), 'milliseconds'],
  [{ paths: [] }, 'one or more'],
  [{ paths: ['relative'] }, 'absolute'],
])('refuses a malformed request (%#)', async (body, words) => {
  const reply = await service.post('/sessions/refused/imports', body);
  expect(reply.body).toMatchObject({ code: 'VALIDATION_FAILED' });
  expect(reply.body.error).toContain(words);
});
