import { execFileSync } from 'node:child_process';
import { rm, symlink, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  bare,
  generated,
  iterationsOf,
  outcomes,
  promptsOf,
  writeFiles,
} from './import.fixture.js';
import { scratchFolder } from './support/library.js';
import { sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service, root, outside;

beforeAll(async () => {
  [root, outside] = await Promise.all([scratchFolder(), scratchFolder()]);
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: root } });
});

afterAll(async () => {
  await service.stop();
  await Promise.all([root, outside].map((folder) => rm(folder, { recursive: true })));
});

const importPaths = (sessionId, ...paths) =>
  service.post(`/sessions/${sessionId}/imports`, { paths });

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
