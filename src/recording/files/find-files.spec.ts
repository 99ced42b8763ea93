import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { findFiles } from './find-files.js';

it('gives an image that is named the sidecars that a walk of its folder gives it', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'pentimento-'));
  const sidecarsByImage = {
    'a.png': ['a.TXT', 'a.png.json'],
    'caf\u00e9.v2.jpg': ['cafe\u0301.v2.swarm.json'],
    'twice.png.png': ['twice.png.txt'],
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
