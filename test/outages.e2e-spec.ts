import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { eventually, run } from './support/command.js';
import { query, ROOT, scratchFolder, SERVER_URL } from './support/library.js';
import { afterThisTest, aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { folderContents } from './support/snapshot.js';

const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;

describe('a full disk', () => {
  const record = (service, prompt) =>
    service.post('/sessions/full/iterations', { prompt, dimensions: { width: 1, height: 1 } });

  /** Writes until refused, then frees the disk and finds all that was acknowledged. */
  async function expectToOutlast(service, free) {
    const acknowledged = new Map();
    for (let refusals = 0, count = 0; refusals < 3; count++) {
      const prompt = `${count} ${(await png(count)).toString('base64')}`;
      const { body, data } = await record(service, prompt);
      if (data) acknowledged.set(data.index, prompt);
      else expect([body.code, ++refusals]).toEqual(['UNAVAILABLE', refusals]);
    }
    expect(await readiness(service)).toBe(503);

    await free();
    await eventually(async () => (await readiness(service)) === 200);
    expect((await record(service, 'afterwards')).status).toBe(201);
    for (const [index, prompt] of acknowledged) {
      expect((await service.get(`/sessions/full/iterations/${index}`)).data.prompt).toBe(prompt);
    }
    expect((await service.get('/verification')).data.counts).toMatchObject({
      checked: 12,
      missing: 0,
      corrupt: 0,
      leftover: 0,
    });
  }

  it("under the embedded engine's log stops the engine, which is opened again", async () => {
    const library = await aLibrary({ embedded: true, demo: true });
    const flag = join(library.dataDir, 'full');
    const preload = pathToFileURL(join(ROOT, 'test/support/fill-disk.js'));
    const env = { FULL_DISK_FLAG: flag, NODE_OPTIONS: `--import ${preload}` };
    const service = await aSpawnedService({ library, env });
    await service.patch('/sessions/demo', { name: 'kept' });
    await writeFile(flag, '');
    // A change like the last needs no new page, so that the log is the first thing to be written.
    expect((await service.patch('/sessions/demo', { name: 'lost' })).body.code).toBe('UNAVAILABLE');
    await expectToOutlast(service, () => rm(flag));
    expect(service.output.stdout + service.output.stderr).toContain('will be reopened');
  });

  it('on a real file system refuses writes, and heals', async () => {
    const dataDir = await scratchFolder();
    afterThisTest(() => rm(dataDir, { recursive: true }));
    if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=96m', 'tmpfs', dataDir]).status !== 0) {
      console.warn('Skipped. This test needs the right to mount a tmpfs.');
      return;
    }
    afterThisTest(() => spawnSync('umount', [dataDir]));
    await cp((await aLibrary({ embedded: true, demo: true })).dataDir, dataDir, {
      recursive: true,
    });
    const service = await aService({ library: { env: { PENTIMENTO_DATA_DIR: dataDir } } });

    const ballast = join(dataDir, 'ballast');
    await expect(writeFile(ballast, Buffer.alloc(96 * 2 ** 20))).rejects.toThrow('ENOSPC');
    const image = (await png('no room')).toString('base64');
    const refused = await service.post('/sessions/full/iterations', { prompt: 'no room', image });
    expect(refused.body.code).toBe('UNAVAILABLE');
    await expectToOutlast(service, () => rm(ballast));
  });
});

it('SIGTERM finishes the requests in flight, on the port and on the local socket', async () => {
  const library = await aLibrary({ demo: true });
  const service = await aSpawnedService({ library });
  const { port } = new URL(service.url);
  const { socketPath } = await library.owner();
  const silent = connect(port, '127.0.0.1').on('error', () => undefined);
  const agent = new Agent({ keepAlive: true });
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const calls = [{ host: '127.0.0.1', port }, { socketPath }].map((door) =>
    request({ ...door, agent, headers, method: 'POST', path: '/api/v1/sessions/late/iterations' }),
  );
  await Promise.all(calls.map((call) => once(call, 'continue')));

  const stopped = service.stop('SIGTERM');
  await eventually(async () => silent.destroyed && !(await library.owner()));
  for (const [index, call] of calls.entries()) {
    call.end(JSON.stringify({ prompt: 'late', image: (await png(index)).toString('base64') }));
    const [response] = await once(call, 'response');
    expect((await json(response)).data).toMatchObject({ index });
  }
  expect((await stopped).code).toBe(0);
});

describe('the data folder', () => {
  it('records its format and the version of its engine', async () => {
    const library = await aLibrary({ embedded: true });
    await aService({ library });
    const read = async (name) => JSON.parse(await readFile(join(library.dataDir, name), 'utf8'));
    expect(await read('format.json')).toMatchObject({
      format: 1,
      postgres: await read('postgres/PG_VERSION'),
    });
  });

  it.each([
    ['format.json', '{"format":2}', /newer Pentimento/],
    ['format.json', '{"format":1,"schema":9999999999999}', /newer Pentimento/],
    ['format.json', '{"form', /not a format record/],
    ['postgres/PG_VERSION', '99\n', /newer Pentimento/],
    ['postgres/PG_VERSION', '17\n', /export it with the version that made it/],
  ])('is refused and left untouched when %s holds %j', async (name, content, sentence) => {
    const { dataDir, env } = await aLibrary({ embedded: true, fromNothing: true });
    await mkdir(join(dataDir, 'postgres'));
    await writeFile(join(dataDir, name), content);
    const before = await folderContents(dataDir);
    await expect(aService({ library: { env } })).rejects.toThrow(sentence);
    expect(await run(['keys', 'create'], env)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(sentence),
    });
    expect(await folderContents(dataDir)).toEqual(before);
  });
});

describe('a database and its images', () => {
  const imagesOf = ({ dataDir }) => join(dataDir, 'images');

  it("turn /readyz red and are refused at start once the images are another library's", async () => {
    const [ours, theirs] = [await aLibrary(), await aLibrary()];
    const [service, other] = await Promise.all(
      [ours, theirs].map((library) => aService({ library })),
    );
    await other.record('theirs', { prompt: 'theirs', image: await png('theirs') });
    await other.stop();
    await rm(imagesOf(ours), { recursive: true });
    await rename(imagesOf(theirs), imagesOf(ours));
    const before = await folderContents(imagesOf(ours));

    expect(await readiness(service)).toBe(503);
    await service.stop();
    for (const command of [['serve'], ['verify', '--remove-orphans']]) {
      expect(await run(command, ours.env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('belong to another database'),
      });
    }
    expect(await folderContents(imagesOf(ours))).toEqual(before);
  });

  it('are refused when the images are lost, with a way to keep the history', async () => {
    const library = await aLibrary({ demo: false });
    const first = await aService({ library });
    await first.record('kept', { prompt: 'a heron', image: await png('lost') });
    await first.stop();
    await rm(imagesOf(library), { recursive: true });

    const { code, stderr } = await run(['serve'], library.env);
    const [, id, path] = /write (\S+) to (\S+) to go on/.exec(stderr);
    expect([code, path]).toEqual([1, join(imagesOf(library), 'library-id')]);
    await mkdir(imagesOf(library));
    await writeFile(path, id);
    const service = await aService({ library });
    expect((await service.get('/sessions/kept/iterations/0')).data.prompt).toBe('a heron');
    expect((await service.get('/verification')).data.counts).toMatchObject({ missing: 1 });
  });

  if (SERVER_URL) {
    it('are refused when a newer version has migrated the server', async () => {
      const library = await aLibrary({ demo: true });
      await (await aService({ library })).stop();
      await query(
        library.env.DATABASE_URL,
        "INSERT INTO pentimento_migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')",
      );
      expect(await run(['serve'], library.env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('a newer Pentimento'),
      });
    });
  }
});
