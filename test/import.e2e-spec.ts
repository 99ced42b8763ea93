import { execFileSync, spawnSync } from 'node:child_process';
import { cp, readdir, rm, statfs, symlink, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { bare, DAY, generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { scratchFolder } from './support/library.js';
import { afterThisTest, aLibrary, aService } from './support/per-test.js';
import { png, sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service, root, outside;

beforeAll(async () => {
  [root, outside] = await Promise.all([scratchFolder(), scratchFolder()]);
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: root } });
});

afterAll(async () => {
  await service.stop();
  await Promise.all([root, outside].map((folder) => rm(folder, { recursive: true })));
});

/** Uploads `[name, content, seconds after DAY]` rows. */
function upload(sessionId, rows, query = '') {
  const data = new FormData();
  for (const [name, content, seconds] of rows) {
    data.append('files', new Blob([content]), name);
    if (seconds !== undefined) data.append('lastModified', String(DAY + seconds * 1000));
  }
  return service.post(`/sessions/${sessionId}/imports${query}`, data);
}

const importPaths = (sessionId, ...paths) =>
  service.post(`/sessions/${sessionId}/imports`, { paths });
const outcomes = ({ files }) =>
  Object.fromEntries(files.map(({ name, status }) => [basename(name), status]));
const parentsOf = async (id) => (await iterationsOf(service, id)).map((it) => it.parentIndex);
const currentOf = async (id) => (await service.get(`/sessions/${id}`)).data.currentIndex;

async function isStored(bytes) {
  const paths = await readdir(service.library.dataDir, { recursive: true });
  return paths.some((path) => path.endsWith(sha256(bytes)));
}

describe('uploading files', () => {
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
});

describe('parents', () => {
  const rows = [
    ['0.png', generated('start'), 100],
    ['1.png', generated('batch', 1), 101],
    ['2.png', generated('batch', 2), 102],
    ['3.png', generated('batch', 3), 103],
    ['4.png', bare(4), 104],
    ['5.png', bare(5), 105],
  ];
  const older = [
    ['old-1.png', generated('old', 1), 101.2],
    ['old-2.png', generated('old', 2), 101.4],
    ['old-3.png', generated('old, changed'), 101.6],
  ];

  it.each([
    ['together', (id, files) => upload(id, files)],
    [
      'apart',
      async (id, files) => {
        for (const file of files) await upload(id, [file]);
      },
    ],
  ])('are the same for files sent %s', async (id, send) => {
    await send(id, rows);
    expect(await parentsOf(id)).toEqual([null, 0, 0, 0, 3, 4]);

    await service.post(`/sessions/${id}/rollback`, { iterationIndex: 1 });
    await send(id, older);
    // The last goes on from the one of the batch whose seed it keeps.
    expect((await parentsOf(id)).slice(6)).toEqual([1, 1, 6]);
    expect(await currentOf(id)).toBe(1);

    await send(id, [
      ['new-1.png', generated('batch', 4), 200],
      ['new-2.png', generated('batch', 5), 201],
    ]);
    expect((await parentsOf(id)).slice(9)).toEqual([1, 1]);
    expect(await currentOf(id)).toBe(10);
  });

  it('warns of an older file', async () => {
    await service.record('recent', 'recorded just now');
    const { data } = await upload('recent', older);
    expect(data.files.map(({ warnings }) => warnings)).toEqual(
      older.map(() => [expect.stringContaining('older')]),
    );
    expect(await currentOf('recent')).toBe(0);
  });
});

describe('importing paths', () => {
  it('orders a folder of several batches as a whole', async () => {
    const numbers = Array.from({ length: 150 }, (_, n) => n);
    const files = numbers.map((n) => [`${n % 3}/${150 - n}.png`, [generated(`step ${n}`), n]]);
    await importPaths('long', await writeFiles(join(root, 'long'), Object.fromEntries(files)));
    expect(await promptsOf(service, 'long')).toEqual(numbers.map((n) => `step ${n}`));
  });

  it('keeps the order of sorted paths, and stores once what two batches share', async () => {
    const numbers = Array.from({ length: 200 }, (_, n) => n);
    // The second batch starts with a copy of the first batch's last file.
    const files = numbers.map((n) => [
      `${n % 3}/${200 - n}.png`,
      [generated(`sorted ${n === 64 ? 63 : n}`), n],
    ]);
    const folder = await writeFiles(join(root, 'sorted'), Object.fromEntries(files));
    const paths = files.map(([name]) => join(folder, name));
    const { data } = await service.post('/sessions/sorted/imports', { paths, sorted: true });

    expect(data.counts).toMatchObject({ imported: 199, duplicate: 1 });
    expect(data.files.filter(({ stored }) => !stored)).toMatchObject([{ index: 63 }]);
    expect(await promptsOf(service, 'sorted')).toEqual(
      numbers.filter((n) => n !== 64).map((n) => `sorted ${n}`),
    );
  });

  it('stores large files byte for byte, though batches reuse their buffers', async () => {
    const images = Array.from({ length: 12 }, (_, n) =>
      Buffer.concat([generated(`large ${n}`), Buffer.alloc(7_000_000 + n, n)]),
    );
    const files = images.map((image, n) => [`${n}.png`, [image, n]]);
    await importPaths('large', await writeFiles(join(root, 'large'), Object.fromEntries(files)));
    for (const [n, image] of images.entries()) {
      const { bytes } = await service.get(`/sessions/large/iterations/${n}/image`);
      expect(sha256(bytes)).toBe(sha256(image));
    }
  });

  it('counts the videos among what it skips', async () => {
    const folder = await writeFiles(join(root, 'films'), {
      'a.png': bare('film'),
      'a.MP4': 'x',
      'b.webm': 'x',
      'c.pdf': 'x',
    });
    expect((await importPaths('films', folder)).data).toMatchObject({ skipped: 3, videos: 2 });
  });

  it('keeps the files that fit on the disk, and leaves room to work', async () => {
    const dataDir = await scratchFolder();
    afterThisTest(() => rm(dataDir, { recursive: true }));
    if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=200m', 'tmpfs', dataDir]).status !== 0) {
      console.warn('Skipped. This test needs the right to mount a tmpfs.');
      return;
    }
    afterThisTest(() => spawnSync('umount', [dataDir]));
    await cp((await aLibrary({ embedded: true, demo: true })).dataDir, dataDir, {
      recursive: true,
    });
    const env = { PENTIMENTO_IMPORT_ROOTS: root };
    const small = await aService({ env, library: { env: { PENTIMENTO_DATA_DIR: dataDir } } });
    const { bavail, bsize } = await statfs(dataDir);
    await writeFile(join(dataDir, 'ballast'), Buffer.alloc(bavail * bsize - 25 * 2 ** 20));
    const folder = join(root, 'too-many');
    for (let at = 0; at < 10; at++)
      await writeFiles(folder, { [`${at}.png`]: await png(at, 1000, 1000) });
    await writeFiles(folder, { '10.png': bare('would fit') });
    const bringIn = async () =>
      (await small.post('/sessions/large/imports', { paths: [folder] })).data;

    const { counts, files } = await bringIn();
    expect(counts).toEqual({ imported: 2, duplicate: 0, failed: 9 });
    expect(files.at(-1).reason).toContain('disk is full');
    expect((await fetch(`${small.url}/readyz`)).status).toBe(200);
    await rm(join(dataDir, 'ballast'));
    expect((await bringIn()).counts).toEqual({ imported: 9, duplicate: 2, failed: 0 });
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

  it('finds the sidecar of a file that is named alone', async () => {
    const folder = await writeFiles(join(root, 'alone'), { 'a.png': bare(1), 'a.txt': 'beside' });
    const { data } = await importPaths('alone', join(folder, 'a.png'), join(folder, 'gone.png'));
    expect(outcomes(data)).toEqual({ 'a.png': 'imported', 'gone.png': 'failed' });
    expect(await promptsOf(service, 'alone')).toEqual(['beside']);
  });

  it('copes with what else lies in a folder', async () => {
    const folder = await writeFiles(join(root, 'cluttered'), {
      'A.JPEG': generated('upper case'),
      '._A.JPEG': 'resource fork',
      '.cache/thumb.png': bare(1),
      'model.safetensors': 'weights',
    });
    await symlink(folder, join(folder, 'loop'));
    execFileSync('mkfifo', [join(folder, 'pipe.png')]);
    const { data } = await importPaths('cluttered', folder);
    expect(outcomes(data)).toEqual({ 'A.JPEG': 'imported', 'pipe.png': 'failed' });
    expect(data.skipped).toBe(1);
  });

  (process.platform === 'linux' ? it : it.skip)('reads a name that is not UTF-8', async () => {
    const folder = await writeFiles(join(root, 'latin'), { 'readme.md': '' });
    await writeFile(Buffer.from(`${folder}/caf\xe9.png`, 'latin1'), bare(1));
    await writeFile(Buffer.from(`${folder}/caf\xe9.txt`, 'latin1'), 'coffee');
    await importPaths('latin', folder);
    expect(await iterationsOf(service, 'latin')).toMatchObject([
      { prompt: 'coffee', source: { fileName: 'café.png' } },
    ]);
  });

  it('reads nothing outside the import roots, by path or through a link', async () => {
    await writeFiles(outside, { 'private.png': generated('private'), 'private.txt': 'private' });
    const folder = await writeFiles(join(root, 'links'), { 'own.png': bare(1) });
    await symlink(outside, join(folder, 'folder'));
    await symlink(join(outside, 'private.png'), join(folder, 'image.png'));
    await symlink(join(outside, 'private.txt'), join(folder, 'own.txt'));

    for (const path of [outside, `${root}/../${basename(outside)}`, join(folder, 'folder')]) {
      expect((await importPaths('links', path)).body.code).toBe('FORBIDDEN');
    }
    const { data } = await importPaths('links', folder);
    expect(outcomes(data)).toEqual({
      folder: 'failed',
      'image.png': 'failed',
      'own.png': 'failed',
    });
  });
});
