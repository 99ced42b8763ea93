import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { findFiles } from './find-files.js';

it('gives an image that is named the sidecars that a walk of its folder gives it', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'pentimento-'));
  const sidecarsByImage = {
    'a.png': ['a.TXT', 'a.png.json'],
    'caf\u00e9.v2.jpg': ['cafe\u0301.v2.swarm.json'],
    'twice.png.png': ['twice.png.txt', 'twice.png.xmp'],
    'b.webp': [],
  };
  const sidecarsFound = async (paths) =>
    Object.fromEntries(
      (await findFiles(paths)).files.map(({ image, sidecars }) => [
        basename(image.name),
        sidecars.map(({ name }) => basename(name)).sort(),
      ]),
    );
  try {
    for (const name of Object.entries(sidecarsByImage).flat(2))
      await writeFile(join(folder, name), '');
    await mkdir(join(folder, 'b.txt'));
    expect(await sidecarsFound([folder])).toEqual(sidecarsByImage);
    for (const [image, sidecars] of Object.entries(sidecarsByImage)) {
      expect(await sidecarsFound([join(folder, image)])).toEqual({ [image]: sidecars });
    }
  } finally {
    await rm(folder, { recursive: true });
  }
});

const root = await mkdtemp(join(tmpdir(), 'pentimento-'));
afterAll(() => rm(root, { recursive: true }));

async function find(folder, files, paths = ['']) {
  for (const name of files) {
    await mkdir(dirname(join(root, folder, name)), { recursive: true });
    await writeFile(join(root, folder, name), '');
  }
  const found = await findFiles(paths.map((path) => join(root, folder, path)));
  const names = found.files.map(({ image }) => relative(join(root, folder), image.name));
  return { ...found, names: names.map((name) => name.replaceAll(sep, '/')).sort() };
}

it("skips and counts generators' thumbnails, unless they are named", async () => {
  const works = ['a.png', 'day/b.png', 'thumbnails/for-a-video.png'];
  const copies = [
    'a.swarmpreview.jpg',
    'thumbnails/a.webp',
    'thumbnails/day/b.webp',
    'thumbnails/0b5f7c1e-1111-4222-8333-123456789abc.webp',
  ];
  expect(await find('out', [...works, ...copies])).toMatchObject({
    names: works,
    thumbnails: 4,
    others: 0,
  });
  expect(await find('out', [], copies)).toMatchObject({ names: copies.toSorted(), thumbnails: 0 });
});

it('takes the image of a sidecar that is named, once', async () => {
  const files = ['a.png', 'a.txt', 'b.png', 'b.txt', 'c.png', 'c.txt', 'stray.txt'];
  expect(await find('late', files, ['a.txt', 'b.txt', 'b.png', 'stray.txt'])).toMatchObject({
    names: ['a.png', 'b.png'],
    failures: [{ name: expect.stringContaining('stray.txt') }],
  });
});
