import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rm, stat, statfs, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { DiskBlobStore } from './disk-blob-store.js';

const scratch = mkdtempSync(join(tmpdir(), 'pentimento-test-'));
const [disk, xfs] = [join(scratch, 'xfs.img'), join(scratch, 'xfs')];
mkdirSync(xfs);
writeFileSync(disk, '');
truncateSync(disk, 320 * 1024 * 1024);
const hasXfs =
  spawnSync('mkfs.xfs', ['-q', '-m', 'reflink=1', disk]).status === 0 &&
  spawnSync('mount', ['-o', 'loop', disk, xfs]).status === 0;
if (!hasXfs) console.warn('Skipped. The tests of clones need mkfs.xfs and permission to mount.');

afterAll(() => {
  if (hasXfs) execFileSync('umount', [xfs]);
  rmSync(scratch, { recursive: true });
});

async function aFile(parent, storeParent = parent) {
  const path = join(mkdtempSync(join(parent, 'user-')), 'a.png');
  const bytes = randomBytes(4 * 1024 * 1024);
  await writeFile(path, bytes, { flush: true });
  return { path, bytes, store: new DiskBlobStore(mkdtempSync(join(storeParent, 'store-'))) };
}

function itStoresWhatWasRead(parent) {
  it.each([
    ['changed', (path) => writeFile(path, randomBytes(4 * 1024 * 1024))],
    ['cut short', (path) => writeFile(path, 'x')],
    ['deleted', (path) => rm(path)],
  ])('stores the bytes that were read if the file was %s since', async (_how, change) => {
    const { path, bytes, store } = await aFile(parent);
    await change(path);
    expect(await store.put('ab/key', bytes, { path, link: true })).toBe('copied');
    expect((await store.get('ab/key')).equals(bytes)).toBe(true);
    expect(await readdir(join(store.location, 'ab'))).toEqual(['key']);
  });
}

describe('in the temporary folder', () => {
  itStoresWhatWasRead(scratch);

  it('leaves one name when a file is stored twice', async () => {
    const { path, bytes, store } = await aFile(scratch);
    for (let turn = 0; turn < 2; turn++) {
      expect(await store.put('ab/key', bytes, { path, link: true })).not.toBe('copied');
    }
    expect(await readdir(join(store.location, 'ab'))).toEqual(['key']);
  });

  it('replaces a link, and does not write through it', async () => {
    const { path, bytes, store } = await aFile(scratch);
    await store.put('ab/key', bytes, { path, link: true });
    await store.put('ab/key', Buffer.from('other'));
    expect((await readFile(path)).equals(bytes)).toBe(true);
  });
});

(hasXfs ? describe : describe.skip)('on a file system that clones', () => {
  itStoresWhatWasRead(xfs);

  it.each([false, true])('takes no space and no risk, with link %s', async (link) => {
    const { path, bytes, store } = await aFile(xfs);
    const before = await statfs(xfs);
    expect(await store.put('ab/key', bytes, { path, link })).toBe('cloned');
    const used = (before.bfree - (await statfs(xfs)).bfree) * before.bsize;
    expect(used).toBeLessThan(bytes.length / 10);
    expect((await stat(path)).nlink).toBe(1);
    await writeFile(path, 'changed', { flag: 'r+' });
    expect((await store.get('ab/key')).equals(bytes)).toBe(true);
  });

  it('copies a file from another drive', async () => {
    const { path, bytes, store } = await aFile(scratch, xfs);
    expect(await store.put('ab/key', bytes, { path, link: true })).toBe('copied');
    expect(await readdir(join(store.location, 'ab'))).toEqual(['key']);
  });
});
