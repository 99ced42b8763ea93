import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { activityClient } from './activity.fixture.js';
import { generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service, root;
beforeAll(async () => {
  [service, root] = await Promise.all([startService(), scratchFolder()]);
});
afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

const { activity, newest, read, remove, move } = activityClient(() => service);
const command = (...args) => run(args, service.library.env);

describe('an import', () => {
  const files = (name, count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        `${name}_${at + 100}.png`,
        [generated(`a ${name}`, at), at],
      ]),
    );
  const aFolder = async (name, contents) => {
    for (const entry of Object.values(contents)) entry[0] = await entry[0];
    return writeFiles(join(root, name), contents);
  };
  const report = async (...args) =>
    JSON.parse((await command('import', ...args, '--json')).stdout).data;

  it('is one action, whose undo forgets its files, its sessions and how it sorted them', async () => {
    await service.record('w-lynx', 'a first sketch');
    const folder = await aFolder('wild', { ...files('lynx', 2), ...files('ibex', 140) });
    const { id: after } = await newest();
    await report(folder, '--split', 'prefix', '--session', 'w');
    await report(folder);
    expect(await activity({ after })).toMatchObject([
      { summary: 'Imported 142 iterations into 2 sessions' },
    ]);

    expect((await command('undo')).stdout).toBe('Undid: Imported 142 iterations into 2 sessions\n');
    expect([await read('w-ibex'), await promptsOf(service, 'w-lynx')]).toEqual([
      undefined,
      ['a first sketch'],
    ]);
    expect((await report(folder, '--dry-run')).files[0].sessionId).toBe('wild');
    expect((await report(folder, '--split', 'prefix', '--session', 'w')).counts.imported).toBe(142);
    expect((await iterationsOf(service, 'w-lynx')).map(({ index }) => index)).toEqual([0, 3, 4]);
  });

  it('goes on sorting a folder as before, which a browser can ask about', async () => {
    const contents = files('stoat', 2);
    const folder = await aFolder('one/output', contents);
    await report(folder, '--split', 'prefix');
    await aFolder('one/output', files('vole', 1));
    const again = await command('import', folder);
    expect(again.stderr).toContain('as before: --split prefix');
    expect([await read('output'), await promptsOf(service, 'vole')]).toEqual([
      undefined,
      ['a vole'],
    ]);

    const ask = async (image) =>
      (await service.post('/sorting-lookups', { folder: 'output', imageHashes: [sha256(image)] }))
        .data.sorting;
    expect(await ask(contents['stoat_100.png'][0])).toEqual({ split: 'prefix' });
    expect(await ask(await png('of another folder'))).toBeNull();

    await report(folder, '--session', 'undone');
    await command('undo');
    const before = await newest();
    await report(folder);
    expect(await newest()).toEqual(before);

    await report(folder, '--session', 'all');
    await report(folder, '--split', 'prefix');
    expect(await ask(contents['stoat_100.png'][0])).toEqual({ split: 'prefix' });
  });

  it('counts the erased files that it passed over, and takes them again when told to', async () => {
    const folder = await aFolder('marsh', files('bittern', 3));
    await report(folder);
    await remove('marsh/iterations/0');
    await move('marsh', [1], 'elsewhere');
    expect((await command('import', folder)).stdout).toContain(
      'Passed over 1 erased file; add --erased',
    );
    expect(await report(folder, '--erased')).toMatchObject({
      erased: 0,
      counts: { imported: 1, duplicate: 2 },
    });
  });

  it('takes erased files when their folder is sorted another way', async () => {
    const folder = await aFolder('fen', files('curlew', 2));
    await report(folder, '--session', 'wrong');
    await command('erase', 'wrong', 'all', '--apply');
    expect((await report(folder, '--split', 'auto')).counts.imported).toBe(2);
    expect(await promptsOf(service, 'wrong')).toEqual([]);
  });
});
