import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { checkDataFolder } from '../dist/platform/database/embedded/check-data-folder.js';
import { findDamage } from '../dist/platform/database/embedded/database-files.js';
import {
  aCopyOf,
  betweenStatements,
  copyFolder,
  MISHAPS,
  pathsIn,
  writeTimes,
} from './data-folder.fixture.js';
import { run } from './support/command.js';
import { newLibrary } from './support/library.js';
import { aLibrary, aService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';
import { libraryContents } from './support/snapshot.js';

const SEED = 10;
const MANIFEST = 'postgres/pentimento-manifest.json';

/** One library as a shutdown left it, and as a crash would have. */
let closed, crashed, contents;
/** The files of the table of iterations and of its primary key. */
let tableFile, indexFile;

beforeAll(async () => {
  closed = await newLibrary({ embedded: true });
  crashed = await newLibrary({ embedded: true, fromNothing: true });
  const service = await startService({ library: closed, env: { PENTIMENTO_DEMO: 'false' } });
  await service.record('kept', { prompt: 'a heron', image: await png('heron') }, 'a walrus');
  const database = await service.provider('dist/platform/database/database.service.js', 'Database');
  [{ tableFile, indexFile }] = await database.query(
    `SELECT pg_relation_filepath(indrelid) AS "tableFile", pg_relation_filepath(indexrelid) AS "indexFile"
     FROM pg_index WHERE indrelid = 'all_iterations'::regclass AND indisprimary`,
  );
  await database.query('CHECKPOINT');
  await service.put('/sessions/kept/labels/best', { iterationIndex: 0 });
  contents = await libraryContents(service);
  await betweenStatements(service, () => copyFolder(closed.dataDir, crashed.dataDir));
  await service.stop();
});
afterAll(() => Promise.all([closed?.remove(), crashed?.remove()]));

async function expectWhole(library) {
  const service = await aService({ library });
  expect(await libraryContents(service)).toEqual(contents);
  await service.record('kept', { prompt: 'an otter', image: await png('otter') });
  const { data } = await service.get('/sessions/kept/resolve', { reference: 'heron' });
  expect(data.resolvedIndex).toBe(0);
  await service.stop();
}

async function expectRefusedUnchanged(library, cause) {
  const before = writeTimes(library);
  const { message } = await aService({ library }).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).toMatch(/^[^\n]+ back from a backup[^\n]*\.$/);
  expect(writeTimes(library)).toEqual(before);
}

describe.each([
  ['shut down', () => closed],
  ['crashed', () => crashed],
])('a data folder that %s', (_how, original) => {
  it('opens whole without its empty folders', async () => {
    const library = await aCopyOf(original());
    const dropped = pathsIn(library.dataDir)
      .reverse()
      .map((path) => join(library.dataDir, path))
      .filter((path) => lstatSync(path).isDirectory() && readdirSync(path).length === 0)
      .map((path) => rmdirSync(path));
    expect(dropped.length).toBeGreaterThan(10);
    await expectWhole(library);
  });

  it.each(Object.keys(MISHAPS))('opens whole with all that holds no data %s', async (mishap) => {
    const library = await aCopyOf(original());
    const inDatabase = [
      ...[
        'PG_VERSION',
        'base/5/PG_VERSION',
        'postgresql.conf',
        'pg_hba.conf',
        'postmaster.pid',
        indexFile,
      ],
      ...['pg_logical/replorigin_checkpoint', 'global/pg_internal.init'],
    ];
    for (const name of [
      'format.json',
      'images/library-id',
      'run',
      ...inDatabase.map((name) => `postgres/${name}`),
    ]) {
      const path = join(library.dataDir, name);
      if (existsSync(path)) MISHAPS[mishap](path);
    }
    await expectWhole(library);
  });
});

describe('a data folder that crashed', () => {
  it.each(Object.keys(MISHAPS))('is refused unchanged with a vital part %s', async (mishap) => {
    const library = await aCopyOf(crashed);
    // Each loss is one that is looked for before the last.
    for (const [name, cause] of [
      ['postgres/pg_xact/0000', 'pg_xact are missing'],
      ['postgres/pg_wal', 'pg_wal are missing'],
      ['postgres/base', 'base/5/pg_filenode.map is missing'],
      ['postgres/global/pg_control', `global/pg_control is ${mishap}`],
      ['postgres', 'holds images but not their database'],
    ]) {
      MISHAPS[mishap](join(library.dataDir, name));
      await expectRefusedUnchanged(library, cause);
    }
  });
});

describe('a database that shut down', () => {
  /** Whether it would be refused after this one mishap, which is then undone. */
  function isRefused(folder, name, mishap) {
    const [path, aside] = [join(folder, name), `${folder}.aside`];
    renameSync(path, aside);
    if (mishap === 'empty') {
      if (lstatSync(aside).isDirectory()) mkdirSync(path);
      else writeFileSync(path, '');
    }
    const damage = findDamage(folder);
    rmSync(path, { recursive: true, force: true });
    renameSync(aside, path);
    return damage !== undefined;
  }

  it.each(Object.keys(MISHAPS))('is refused or whole, whichever file is %s', async (mishap) => {
    const library = await aCopyOf(closed);
    const folder = join(library.dataDir, 'postgres');
    // The templates, which Pentimento never opens, are lost as whole folders.
    const names = pathsIn(folder).filter((name) => !/^base\/[14]\/|manifest/.test(name));
    const refused = names.filter((name) => isRefused(folder, name, mishap));
    expect(refused).toContain(tableFile);

    for (const name of fc.sample(fc.constantFrom(...refused), { seed: SEED, numRuns: 2 })) {
      const damaged = await aCopyOf(closed);
      MISHAPS[mishap](join(damaged.dataDir, 'postgres', name));
      await expectRefusedUnchanged(damaged, /missing|empty/);
    }

    // Each of the others is harmless, so they may as well all happen. One version file must stay.
    for (const name of names.filter((name) => !refused.includes(name) && name !== 'PG_VERSION')) {
      if (existsSync(join(folder, name))) MISHAPS[mishap](join(folder, name));
    }
    await expectWhole(library);
  });

  it('is refused unchanged when a table is cut short', async () => {
    const library = await aCopyOf(closed);
    truncateSync(join(library.dataDir, 'postgres', tableFile), 100);
    await expectRefusedUnchanged(library, `${tableFile} is cut short`);
  });

  it('is not made again when every file that names its version is lost', async () => {
    const library = await aCopyOf(closed);
    for (const name of pathsIn(library.dataDir).filter((name) => name.endsWith('PG_VERSION'))) {
      rmSync(join(library.dataDir, name));
    }
    await expectRefusedUnchanged(library, 'PG_VERSION is missing');
  });
});

it.each(Object.keys(MISHAPS))('refuses a library whose image store is %s', async (mishap) => {
  const library = await aCopyOf(closed);
  MISHAPS[mishap](join(library.dataDir, 'images'));
  await expect(aService({ library })).rejects.toThrow("This database's images are not in");
  expect(pathsIn(library.dataDir).filter((path) => path.startsWith('images/'))).toEqual([]);
});

it('goes on without its images once the id is written as Windows PowerShell does', async () => {
  const library = await aCopyOf(closed);
  MISHAPS.empty(join(library.dataDir, 'images'));
  const { message } = await aService({ library }).catch((error) => error);
  const [, id, path] = /write (\S+) to (\S+)/.exec(message);
  writeFileSync(path, `\ufeff${id}\r\n`, 'utf16le');
  const service = await aService({ library });
  await service.record('again', { prompt: 'a heron', image: await png('heron') });
  expect((await libraryContents(service)).kept).toEqual(contents.kept);
});

it('does not give a new database the images of a library that lost its id', async () => {
  const library = await aLibrary();
  const images = join(library.dataDir, 'images');
  copyFolder(join(closed.dataDir, 'images'), images);
  rmSync(join(images, 'library-id'));
  await expect(aService({ library })).rejects.toThrow('belong to another database');
  expect(readdirSync(images)).not.toContain('library-id');
});

it('takes an image folder that was mounted before the first start for no loss', async () => {
  const { dataDir } = await aLibrary({ embedded: true, fromNothing: true });
  mkdirSync(join(dataDir, 'images/lost+found'), { recursive: true });
  expect(() => checkDataFolder(dataDir)).not.toThrow();
  mkdirSync(join(dataDir, 'images/3f'));
  expect(() => checkDataFolder(dataDir)).toThrow('holds images but not their database');
});

describe('a database with no manifest', () => {
  it.each(Object.keys(MISHAPS))('is refused until a table that is %s is back', async (mishap) => {
    const library = await aCopyOf(closed);
    MISHAPS[mishap](join(library.dataDir, MANIFEST));
    MISHAPS[mishap](join(library.dataDir, 'postgres', tableFile));
    for (let attempt = 0; attempt < 2; attempt++) {
      await expect(aService({ library })).rejects.toThrow(`${tableFile} is ${mishap}`);
    }
    copyFolder(...[closed, library].map(({ dataDir }) => join(dataDir, 'postgres', tableFile)));
    await expectWhole(library);
  });

  it("gives Postgres's own reason to a command that has no server", async () => {
    const library = await aCopyOf(crashed);
    writeFileSync(join(library.dataDir, 'postgres/global/pg_filenode.map'), Buffer.alloc(524));
    expect(await run(['log'], library.env)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^The embedded database in .+ cannot be opened: relation mapping file .+ invalid data; .+\.\n$/,
      ),
    });
  });
});
