import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { takeLock } from '../dist/platform/owner/folder-locks.js';
import { readOwnerRecord } from '../dist/platform/owner/owner-record.js';
import { takeOver } from '../dist/platform/owner/take-over.js';
import {
  aCopyOf,
  betweenStatements,
  commandUnprivileged,
  pathsIn,
  runUnprivileged,
  writeTimes,
} from './data-folder.fixture.js';
import { run } from './support/command.js';
import { newLibrary, ROOT } from './support/library.js';
import { afterThisTest, aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

const SEED = 10;

let closed;
beforeAll(async () => {
  closed = await newLibrary({ embedded: true, demo: false });
  const service = await startService({ library: closed });
  await service.record('kept', { prompt: 'a heron', image: await png('heron') });
  await service.stop();
});
afterAll(() => closed?.remove());

describe('a copy of a data folder that was open', () => {
  it('takes a command itself, and leaves the original alone', async () => {
    const original = await aService({ library: await aCopyOf(closed) });
    const copy = await betweenStatements(original, () => aCopyOf(original.library));
    expect((await copy.owner()).socketPath).toContain(original.library.dataDir);

    expect(await run(['label', 'kept', '0', 'copied'], copy.env)).toMatchObject({ code: 0 });
    expect((await run(['log', 'kept'], copy.env)).stdout).toContain('copied');
    expect((await run(['log', 'kept'], original.library.env)).stdout).not.toContain('copied');
  });

  it("does not lead to the original's owner while its own is starting", async () => {
    const original = await aService({ library: await aCopyOf(closed) });
    const copy = await betweenStatements(original, () => aCopyOf(original.library));
    const lock = takeLock(copy.dataDir, 'owner');
    afterThisTest(() => lock.release());
    expect(await readOwnerRecord(copy.dataDir)).toBeUndefined();
    expect(await readOwnerRecord(original.library.dataDir)).toMatchObject({ pid: process.pid });
  });

  it('does not follow a record of release 0.1, which names no folder', async () => {
    const { dataDir } = await aCopyOf(closed);
    const record = { pid: 1, version: '0.1.0', socketPath: join(dataDir, 'gone.sock') };
    writeFileSync(join(dataDir, 'run/owner.json'), JSON.stringify(record));
    const locks = await takeOver(dataDir);
    afterThisTest(() => locks.forEach((lock) => lock.release()));
    expect(await readOwnerRecord(dataDir)).toBeUndefined();
  });
});

describe('a data folder that is open', () => {
  it('is let go when its locks are removed, so that it never has two owners', async () => {
    const library = await aCopyOf(closed);
    const service = await aSpawnedService({ library });
    await service.record('kept', 'a walrus');
    rmSync(join(library.dataDir, 'run'), { recursive: true });
    expect(await service.ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('its lock was removed'),
    });
    const next = await aService({ library });
    expect((await next.get('/sessions/kept/iterations/1')).data.prompt).toBe('a walrus');
  });

  it('writes nothing into a backup that takes its place', async () => {
    const [library, backup, aside] = [
      await aCopyOf(closed),
      await aCopyOf(closed),
      await aLibrary({ embedded: true, fromNothing: true }),
    ];
    const service = await aSpawnedService({ library });
    const before = writeTimes(backup);
    renameSync(library.dataDir, aside.dataDir);
    renameSync(backup.dataDir, library.dataDir);
    expect((await service.ended).code).toBe(1);
    expect(writeTimes(library)).toEqual(before);
  });
});

describe('a read-only', () => {
  function makeReadOnly(library, names) {
    for (const path of names.map((name) => join(library.dataDir, name))) {
      chmodSync(path, 0o555);
      afterThisTest(() => chmodSync(path, 0o755));
    }
  }

  const seededPath = (library) => {
    const names = pathsIn(join(library.dataDir, 'postgres')).map((name) => `postgres/${name}`);
    return fc.sample(fc.constantFrom(...names), { seed: SEED, numRuns: 1 });
  };

  it.each([
    ['data folder', (library) => ['', ...pathsIn(library.dataDir)]],
    ['database folder', () => ['postgres']],
    ['database file', seededPath],
    ['run folder', () => ['run']],
    ['lock', () => ['run/owner.lock']],
  ])('%s is named, with the remedy, and no data is changed', async (_what, choose) => {
    const library = await aCopyOf(closed);
    const names = choose(library);
    makeReadOnly(library, names);
    const before = writeTimes(library);
    const { code, stderr } = await commandUnprivileged(['log'], library.env);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^The data folder .+ \(EACCES: .+\); make all of it writable, .+\.\n$/);
    expect(stderr).toContain(`'${join(library.dataDir, names[0])}`);
    expect(writeTimes(library)).toEqual(before);
  });

  it('image store can be read, and a recording says what to change', async () => {
    const library = await aCopyOf(closed);
    const file = join(library.dataDir, 'otter.png');
    writeFileSync(file, await png('otter'));
    const images = pathsIn(library.dataDir).filter((name) => name.startsWith('images'));
    makeReadOnly(library, ['', 'format.json', ...images]);

    expect(await commandUnprivileged(['record', 'kept', file], library.env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('make all of it writable'),
    });
    const { stdout } = await run(['log', 'kept', '--json'], library.env);
    expect(JSON.parse(stdout).data.items).toMatchObject([{ prompt: 'a heron' }]);
  });
});

it('retries a rename that is refused for a moment', async () => {
  const { dataDir } = await aLibrary({ embedded: true, fromNothing: true });
  const [from, folder] = [join(dataDir, 'draft'), join(dataDir, 'held')];
  writeFileSync(from, '');
  mkdirSync(folder, 0o555);
  const script = `
    const [, module, from, folder] = process.argv;
    const { renameWithRetry } = await import(module);
    await fs.promises.rename(from, folder + '/done').catch(({ code }) => console.log(code));
    setTimeout(() => fs.chmodSync(folder, 0o755), 200);
    await renameWithRetry(from, folder + '/done');`;
  const module = join(ROOT, 'dist/platform/files/durable-file.js');
  const result = await runUnprivileged(['--input-type=module', '-e', script, module, from, folder]);
  expect(result).toEqual({ code: 0, stdout: 'EACCES\n', stderr: '' });
  expect(pathsIn(dataDir)).toEqual(['held', 'held/done']);
});

it('tells a command with no server that the service died as it started', async () => {
  const library = await aCopyOf(closed);
  const dies = `data:text/javascript,process.send&&process.exit(7)`;
  expect(await run(['log'], { ...library.env, NODE_OPTIONS: `--import=${dies}` })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The service ended with exit code 7 .+owner\.log\.\n$/),
  });
});
