import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { run } from './support/command.js';
import { aLibrary, aService } from './support/per-test.js';
import { folderContents } from './support/snapshot.js';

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
