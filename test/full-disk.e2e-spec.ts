import { spawnSync } from 'node:child_process';
import { cp, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { bare, writeFiles } from './import.fixture.js';
import { eventually, preloading } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { afterThisTest, aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png } from './support/pictures.js';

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
    const env = { FULL_DISK_FLAG: flag, ...preloading('fill-disk.js') };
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

  it('keeps the files of an import that fit, and leaves room to work', async () => {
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
    const root = await scratchFolder();
    afterThisTest(() => rm(root, { recursive: true }));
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
});
