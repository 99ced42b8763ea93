import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { longSession, pack, pngEntry, sealed, TAR, unpack } from './support/archives.js';
import { eventually, run } from './support/command.js';
import { newLibrary, ROOT, scratchFolder } from './support/library.js';
import { png, sha256 } from './support/pictures.js';
import { form, spawnService, startService } from './support/service.js';
import { folderContents, libraryContents, storedPath } from './support/snapshot.js';

// The source is always embedded, so with TEST_DATABASE_URL this is the move to a server.
let source, target, folder, file, kept, erased;
const pentimento = (service, ...args) => run(args, service.library.env, { cwd: folder });
const restore = (bytes, query = '') => target.post(`/archive${query}`, bytes, TAR);

beforeAll(async () => {
  folder = await scratchFolder();
  file = join(folder, 'library.tar');
  const library = await newLibrary({ embedded: true });
  [source, target] = await Promise.all([startService({ library }), startService()]);
  [kept, erased] = await Promise.all([png('kept'), png('erased')]);
  await source.record(
    'poster',
    {
      prompt: 'a heron, "ink" \\ 水墨画 🖌\nsecond line',
      image: kept,
      parameters: JSON.parse('{"z":1,"seed":"18446744073709551615","a":{"__proto__":[1e-7,null]}}'),
      timestamp: '0987-06-05T04:03:02.001Z',
    },
    { prompt: 'a confidential walrus', image: erased },
    { prompt: 'a heron at dusk', parentIndex: 0, timestamp: '9999-12-31T23:59:59.999Z' },
  );
  await source.put('/sessions/poster/labels/final', { iterationIndex: 2 });
  await source.delete('/sessions/poster/iterations/1?permanent=true');
  await source.post('/sessions/poster/rollback', { iterationIndex: 0 });
  await source.post('/sessions', { id: 'Poster', name: 'Nothing yet' });
  const ferry = await png('ferry');
  await source.post(
    '/sessions/limits/iterations',
    '{"prompt":"a ferry","dimensions":{"width":1,"height":1},"parameters":{"seed":18446744073709551614}}',
  );
  await source.record(
    'limits',
    { prompt: '🖌\u0001'.repeat(16_000), parameters: { a: 'x'.repeat(256 * 1024 - 8) } },
    { prompt: '', parameters: JSON.parse(`${'{"a":'.repeat(16)}1${'}'.repeat(16)}`) },
  );
  await source.post('/sessions/limits/imports', form({ files: [ferry, 'ferry "1".png'] }));
  await source.delete('/sessions/limits/iterations/3');
  await source.record('dropped', 'a confidential otter');
  await source.delete('/sessions/dropped');
  expect(await pentimento(source, 'export', file)).toMatchObject({ code: 0, stderr: '' });
});

afterAll(async () => {
  await Promise.all([source?.stop(), target?.stop()]);
  await source?.library.remove();
  await rm(folder, { recursive: true });
});

describe('an archive that is not sound', () => {
  const edited = (entries, from, to) =>
    entries.map(({ name, bytes }) => ({
      name,
      bytes: name.startsWith('images/') ? bytes : bytes.toString().replace(from, to),
    }));
  const withEntry = (entries, entry) => pack([entries[0], entry, ...entries.slice(1)]);

  it.each([
    ['is empty', () => Buffer.alloc(0), /cut short/],
    ['is no tar file', () => Buffer.alloc(3_000_000, 'text'), /not an uncompressed tar/],
    ['is cut inside a file', async (all) => (await pack(all)).subarray(0, -5000), /cut short/],
    ['is cut between files', (all) => pack(all.slice(0, -1)), /cut short/],
    ['has a changed prompt', (all) => pack(edited(all, 'dusk', 'dawn')), /checksum/],
    ['lacks an image', (all) => sealed(all.toSpliced(-2, 1)), /lacks image/],
    [
      'has a changed image',
      (all) => pack(all.with(-2, { ...all.at(-2), bytes: erased })),
      /damaged/,
    ],
    ['has a gap', (all) => sealed(edited(all, '"index":1', '"index":7')), /iteration 1 .* missing/],
    ['has a NUL', (all) => sealed(edited(all, 'dusk', '\\u0000')), /'prompt'/],
    [
      'has an iteration of the year 0',
      (all) => sealed(edited(all, '9999-12-31', '0000-02-29')),
      /'timestamp' in line 3 of .* is before the year 1; nothing was changed/,
    ],
    [
      'has a session of the year 0',
      (all) => sealed(edited(all, /"createdAt":"\d+-\d+-\d+/, '"createdAt":"0000-01-01')),
      /'createdAt' in .* is before the year 1/,
    ],
    ['has a path for an id', (all) => sealed(edited(all, '"poster"', '"../p"')), /'id'/],
    ['is newer', (all) => sealed(edited(all, '"version":3', '"version":4')), /upgrade/],
    ['is compressed', async (all) => gzipSync(await pack(all)), /not an uncompressed tar/],
    ['is written twice over', (all) => pack([...all, ...all]), /goes on after/],
    ['repeats a session', (all) => sealed([...all.slice(0, 3), ...all.slice(1)]), /twice/],
    [
      'has a later parent',
      (all) => sealed(edited(all, '"parentIndex":0', '"parentIndex":5')),
      /its parent/,
    ],
    [
      'has a path for a hash',
      (all) => sealed(edited(all, /"hash":"\w+"/, '"hash":"../../out"')),
      /'image'/,
    ],
    ['climbs out', (all) => withEntry(all, { name: `images/../../../${folder}/out` }), /no place/],
    ['names an absolute path', (all) => withEntry(all, { name: join(folder, 'out') }), /no place/],
    [
      'has a link',
      (all) => withEntry(all, { name: 'images', type: 'symlink', linkname: folder }),
      /plain file/,
    ],
  ])('is refused, and changes nothing, when it %s', async (_, make, sentence) => {
    const state = () =>
      Promise.all([
        target.get('/sessions').then(({ data }) => data),
        folderContents(join(target.library.dataDir, 'images')),
        readdir(folder),
      ]);
    const before = await state();
    const { body } = await restore(await make(await unpack(await readFile(file))));
    expect(body).toMatchObject({
      code: 'VALIDATION_FAILED',
      error: expect.stringMatching(sentence),
    });
    expect(await state()).toEqual(before);
  });
});

describe('export and restore', () => {
  it('leave out what was erased or deleted', async () => {
    const bytes = await readFile(file);
    expect([bytes.includes('heron'), bytes.includes(kept)]).toEqual([true, true]);
    expect([bytes.includes('confidential'), bytes.includes(erased)]).toEqual([false, false]);
  });

  it('give back the same library, over an untouched demo, and it can be searched', async () => {
    const { code, stdout } = await run(['restore', file], { PENTIMENTO_URL: target.url });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/restored +demo/) });
    expect(stdout).toContain('poster (2 iterations)');
    expect(await libraryContents(target)).toEqual(await libraryContents(source));
    const { data } = await target.get('/sessions/poster/resolve', { reference: 'dusk' });
    expect(data).toMatchObject({ resolvedIndex: 2 });
  });

  it('give a library that resolves, searches, compares and imports as the first did', async () => {
    const references = ['heron', 'herons', 'walrus', '水墨', '@final', '@current', 'latest~1', '1'];
    const questions = [
      ...references.map((reference) => ['/sessions/poster/resolve', { reference }]),
      ['/sessions/limits/resolve', { reference: 'latest' }],
      ['/sessions/poster/iterations'],
      ['/sessions/poster/compare', { iterationIndex1: 0, iterationIndex2: 2 }],
      ['/sessions/poster/trace', { term: 'dusk' }],
      ...[{ q: 'heron' }, { q: 'walrus' }, { q: 'heron', label: 'final' }].map((query) => [
        '/search',
        query,
      ]),
    ];
    for (const [path, query] of questions) {
      const answerOf = async (service) =>
        (await service.get(path, query)).bytes.toString().replaceAll(service.url, '');
      expect([query, await answerOf(target)]).toEqual([query, await answerOf(source)]);
    }
    const seeded = async (seed) => (await target.get('/search', { q: 'ferry', seed })).data.items;
    expect(await seeded('18446744073709551614')).toMatchObject([{ sessionId: 'limits', index: 0 }]);
    expect(await seeded('18446744073709551615')).toEqual([]);
    const again = await target.post(
      '/sessions/limits/imports',
      form({ files: await png('ferry') }),
    );
    expect(again.data.files).toMatchObject([{ status: 'duplicate', index: 3 }]);
  });

  it('give a library that exports the same entries', async () => {
    const entriesOf = async (bytes) =>
      (await unpack(bytes)).slice(1, -1).map((entry) => [entry.name, sha256(entry.bytes)]);
    expect(await entriesOf((await target.get('/archive')).bytes)).toEqual(
      await entriesOf(await readFile(file)),
    );
  });

  it.each(['application/octet-stream', 'application/x-www-form-urlencoded', 'application/json'])(
    'say which type to send, in place of %s',
    async (type) => {
      const { body } = await target.post('/archive', Buffer.alloc(2_000_000), {
        'content-type': type,
      });
      expect(body).toMatchObject({
        code: 'VALIDATION_FAILED',
        error: expect.stringContaining(TAR['content-type']),
      });
    },
  );

  it('can be repeated', async () => {
    const { stdout } = await pentimento(target, 'restore', file, '--json');
    expect(JSON.parse(stdout).sessions.map(({ outcome }) => outcome)).toEqual(
      Array(4).fill('unchanged'),
    );
  });

  it('overwrite newer work only when told to', async () => {
    await target.delete('/sessions/poster/iterations/0?permanent=true');
    await target.record('demo', 'my own work');
    await target.delete('/sessions/Poster?permanent=true');
    const bytes = await readFile(file);

    expect((await restore(bytes)).body).toMatchObject({
      code: 'CONFLICT',
      details: { sessionIds: ['demo', 'poster'] },
    });
    expect((await target.get('/sessions/Poster')).status).toBe(404);

    await restore(bytes, '?onConflict=skip');
    expect((await target.get('/sessions/Poster')).status).toBe(200);
    expect((await target.get('/sessions/poster/iterations/0')).status).toBe(410);
    await eventually(() => !existsSync(storedPath(target.library, kept)));

    await restore(bytes, '?onConflict=replace');
    expect(await libraryContents(target)).toEqual(await libraryContents(source));
  });

  it('refuse an unknown session and an existing file', async () => {
    const unknown = await pentimento(source, 'export', 'none.tar', '--session', 'none');
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("'none'") });
    expect((await pentimento(source, 'export', file)).stderr).toContain('--force');
    expect(await readdir(folder)).toEqual(['library.tar']);
  });

  it('keep the moment at which a slow download began, and hold nobody up', async () => {
    const images = await Promise.all([1, 2, 3, 4].map((seed) => png(seed, 1500, 1500)));
    await target.record('slow', ...images.map((image) => ({ prompt: 'slow', image })));
    const paused = await new Promise((resolve) =>
      get(`${target.url}/api/v1/archive?sessionId=slow`, resolve),
    );
    expect((await target.delete('/sessions/slow?permanent=true')).status).toBe(200);

    const entries = await unpack(await buffer(paused));
    expect(entries.slice(3, -1).map(({ bytes }) => sha256(bytes))).toEqual(images.map(sha256));
    await eventually(() => images.every((image) => !existsSync(storedPath(target.library, image))));
  });

  it('still read the committed archive of format 1', async () => {
    await restore(await readFile(join(ROOT, 'test/fixtures/archive-v1.tar')));
    const expected = JSON.parse(
      await readFile(join(ROOT, 'test/fixtures/archive-v1.json'), 'utf8'),
    );
    const path = '/sessions/format-1';
    expect((await target.get(path)).data).toMatchObject(expected.session);
    expect((await target.get(`${path}/iterations`)).data.items).toMatchObject(expected.iterations);
    expect((await target.get(`${path}/iterations/1`)).status).toBe(410);
    expect(sha256((await target.get(`${path}/iterations/0/image`)).bytes)).toBe(expected.imageHash);
  });

  it('leave nothing of a session whose restore is killed', async () => {
    const image = await png('long');
    const bytes = await sealed(longSession('long', 3000, pngEntry(image)));
    const library = await newLibrary({ demo: true });
    let service = await spawnService({ library });
    try {
      const cutOff = expect(service.post('/archive', bytes, TAR)).rejects.toThrow();
      await eventually(() => existsSync(storedPath(library, image)));
      await service.stop('SIGKILL');
      await cutOff;
      service = await startService({ library });
      expect((await service.get('/sessions/long')).status).toBe(404);
      await service.post('/archive', bytes, TAR);
      expect((await service.get('/sessions/long/iterations/2999')).status).toBe(200);
      expect((await service.get('/sessions/long/iterations/0/image')).bytes).toEqual(image);
    } finally {
      await service.stop();
      await library.remove();
    }
  });
});
