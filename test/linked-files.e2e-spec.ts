import {
  chmod,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  symlink,
  utimes,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { reflinkFile } from '@reflink/reflink';
import { scratchFolder } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { png, sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

const root = await scratchFolder();
await writeFile(join(root, 'probe'), 'probe');
// Where the temporary folder can clone, nothing is ever linked.
const canClone = await reflinkFile(join(root, 'probe'), join(root, 'clone')).then(
  () => true,
  () => false,
);
const itIfLinked = canClone ? it.skip : it;
let service;

beforeAll(async () => {
  service = await startService({
    env: { PENTIMENTO_IMPORT_ROOTS: root, PENTIMENTO_DEMO: 'false' },
  });
});
afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

/** Two images for the session of the same name. */
async function aFolder(id) {
  const folder = join(root, id);
  await mkdir(folder);
  const images = [await png(`${id} a`), await png(`${id} b`)];
  const paths = ['a.png', 'b.png'].map((name) => join(folder, name));
  for (const [position, path] of paths.entries()) {
    await writeFile(path, images[position]);
    await utimes(path, 1000 + position, 1000 + position);
  }
  return { id, folder, paths, images };
}

const importFolder = async ({ id, folder }, query = '') =>
  (await service.post(`/sessions/${id}/imports?${query}`, { paths: [folder] })).data;
const imageOf = ({ id }) => service.get(`/sessions/${id}/iterations/0/image`);
const storedPath = (image) =>
  join(service.library.dataDir, 'images', sha256(image).slice(0, 2), sha256(image));
const linksTo = async (path) => (await stat(path)).nlink;
const shared = (count) => (canClone ? { cloned: count } : { linked: count });

describe('an import without link', () => {
  it('says how it stored the files, and outlives a change to them', async () => {
    const work = await aFolder('copied');
    const { storage } = await importFolder(work);
    expect(storage).toMatchObject({ [canClone ? 'cloned' : 'copied']: 2, linked: 0 });
    await writeFile(work.paths[0], 'gone');
    expect((await imageOf(work)).bytes).toEqual(work.images[0]);
  });

  it.each([
    ['missing', (path) => rm(path)],
    ['emptied', (path) => writeFile(path, '')],
    ['overwritten', async (path) => writeFile(path, (await readFile(path)).reverse())],
  ])('puts back a stored image that is %s', async (id, damage) => {
    const work = await aFolder(id);
    await importFolder(work);
    expect((await imageOf(work)).status).toBe(200);
    await damage(storedPath(work.images[0]));
    expect((await importFolder(work, 'dryRun=true')).storage.restored).toBe(1);
    expect((await imageOf(work)).status).toBe(404);

    expect(await importFolder(work)).toMatchObject({
      counts: { imported: 0, duplicate: 2 },
      storage: { restored: 1 },
      files: [{ index: 0, restored: true }, expect.not.objectContaining({ restored: true })],
    });
    expect((await imageOf(work)).bytes).toEqual(work.images[0]);
  });

  it('does not put back an erased image', async () => {
    const work = await aFolder('erased');
    await importFolder(work);
    await service.delete('/sessions/erased/iterations/0?permanent=true');
    expect((await importFolder(work)).storage.restored).toBe(0);
    await expect(stat(storedPath(work.images[0]))).rejects.toThrow('ENOENT');
  });
});

describe('an import with link', () => {
  it('stores no second copy, and erasing leaves the files as they were', async () => {
    const work = await aFolder('linked');
    await chmod(work.paths[0], 0o444);
    const state = () =>
      Promise.all(
        work.paths.map(async (path) => {
          const { ino, mode, mtimeMs, nlink } = await stat(path);
          return { ino, mode, mtimeMs, nlink, hash: sha256(await readFile(path)) };
        }),
      );
    const before = await state();
    expect((await importFolder(work, 'link=true')).storage).toMatchObject(shared(2));
    expect(await linksTo(work.paths[0])).toBe(canClone ? 1 : 2);
    await service.delete('/sessions/linked/iterations/0?permanent=true');
    await service.delete('/sessions/linked?permanent=true');
    expect(await state()).toEqual(before);
  });

  itIfLinked(
    'never shows a file that was changed in place, names it, and mends it from the true bytes',
    async () => {
      const work = await aFolder('changed');
      const [[path], [image]] = [work.paths, work.images];
      await importFolder(work, 'link=true');
      expect((await imageOf(work)).bytes).toEqual(image);
      // The worst case: another picture of the same length, with the old date, and then unlinked.
      const other = await png('another picture');
      expect(other).toHaveLength(image.length);
      await writeFile(path, other);
      await utimes(path, 1000, 1000);

      const compare = '/sessions/changed/compare?iterationIndex1=0&iterationIndex2=1';
      const routes = [
        '/sessions/changed/iterations/0/image',
        '/sessions/changed/iterations/0/image?maxSize=32',
        compare,
        `${compare}&images=none&visual=true`,
      ];
      for (const route of routes) {
        expect((await service.get(route)).body?.error).toContain('changed through a hard link');
      }
      await expect(service.get('/archive?sessionId=changed')).rejects.toThrow();
      expect((await service.get('/verification')).data.findings).toEqual([
        { problem: 'corrupt', hash: sha256(image), holders: [{ sessionId: 'changed', index: 0 }] },
      ]);

      const backup = join(work.folder, 'backup.png');
      await writeFile(backup, image);
      const { storage } = await importFolder({ ...work, folder: backup }, 'link=true');
      expect(storage).toMatchObject({ restored: 1, linked: 1 });
      expect((await imageOf(work)).bytes).toEqual(image);
      expect(await readFile(path)).toEqual(other);

      await writeFile(backup, other);
      await rm(backup);
      expect((await imageOf(work)).status).toBe(404);
    },
  );

  it('keeps the picture when the file is replaced or deleted', async () => {
    const work = await aFolder('replaced');
    await importFolder(work, 'link=true');
    await rename(work.paths[1], work.paths[0]);
    expect((await imageOf(work)).bytes).toEqual(work.images[0]);
  });

  it('gives way to a copy once someone records the same picture without link', async () => {
    const work = await aFolder('unshared');
    await importFolder(work, 'link=true');
    await service.record('safe', { image: work.images[0] });
    await writeFile(work.paths[0], 'changed');
    expect((await imageOf({ id: 'safe' })).bytes).toEqual(work.images[0]);
  });

  it('follows a symbolic link to its file', async () => {
    const work = await aFolder('target');
    const folder = join(root, 'shortcuts');
    await mkdir(folder);
    await symlink('../target/a.png', join(folder, 'a.png'));
    const { data } = await service.post('/sessions/target/imports?link=true', { paths: [folder] });
    expect(data.storage).toMatchObject(shared(1));
    await rm(work.folder, { recursive: true });
    expect((await imageOf(work)).bytes).toEqual(work.images[0]);
  });

  it('is not for a model to choose', async () => {
    const { folder } = await aFolder('model');
    const mcp = await overHttp(service.url);
    const input = { sessionId: 'model', paths: [folder], link: true };
    const { body } = await mcp.call('import-images', input).finally(mcp.close);
    expect(body).toMatchObject({
      code: 'VALIDATION_FAILED',
      error: expect.stringContaining('link'),
    });
  });

  it('copies what it cannot link, and says so', async () => {
    const upload = form({ files: [await png('uploaded'), 'a.png'] });
    const { data } = await service.post('/sessions/uploaded/imports?link=true', upload);
    expect(data.files[0].stored).toBe('copied');
    expect(data.files[0].warnings).toContainEqual(expect.stringContaining('It was copied'));
  });

  it('leaves no temporary file behind', async () => {
    const names = await readdir(join(service.library.dataDir, 'images'), { recursive: true });
    expect(names.filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });
});
