import { expect, it } from '@jest/globals';
import { INFOTEXT, png, pngWith } from '../../../generators/generator-file.fixture.js';
import { generationOf } from '../../files/file-generation.js';
import { byGeneration } from './order.js';
import { withTimestamp } from './plan-import.js';

const source = (name, bytes, year = 2026) => ({
  name,
  byteLength: bytes?.length ?? 1,
  modifiedAt: new Date(Date.UTC(year, 0)),
  read: () => (bytes ? Promise.resolve(bytes) : Promise.reject(new Error('It is gone.'))),
});

it('orders by the time in the metadata, else of the file, then by name', async () => {
  const sidecar = Buffer.from('{"prompt": "x", "created_at": "2022-01-01T00:00:00Z"}');
  const files = await Promise.all(
    [
      { image: source('10.png', png()) },
      { image: source('2.png', png()) },
      { image: source('unreadable.png', undefined, 2023) },
      { image: source('sidecar.png', png()), sidecars: [source('sidecar.json', sidecar)] },
      { image: source('tagged.png', pngWith({ 'Creation Time': '2021-01-01T00:00:00Z' })) },
    ].map((file) => withTimestamp({ sidecars: [], ...file })),
  );
  expect(files.sort(byGeneration).map(({ image }) => image.name)).toEqual([
    'tagged.png',
    'sidecar.png',
    'unreadable.png',
    '2.png',
    '10.png',
  ]);
});

it('fails on an unreadable sidecar only where the image needs it', async () => {
  const file = { image: source('a.png', png()), sidecars: [source('out/a.txt', undefined)] };
  await expect(generationOf(file, png())).rejects.toThrow('Its sidecar a.txt is needed.');
  expect((await generationOf(file, pngWith({ parameters: INFOTEXT }))).prompt).toBe('a heron, 霧');
});

it('gives the sidecars of an image that has its own prompt, and takes its rating from them', async () => {
  const sidecars = [
    source('out/a.txt', Buffer.from('x')),
    source('out/a.xmp', Buffer.from('<a xmp:Rating="4"/>')),
  ];
  expect(
    await generationOf({ image: source('a.png'), sidecars }, pngWith({ parameters: INFOTEXT })),
  ).toMatchObject({
    prompt: 'a heron, 霧',
    rating: 4,
    sidecars: [{ name: 'a.txt' }, { name: 'a.xmp' }],
  });
});
