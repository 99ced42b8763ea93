import { rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { chunk, INFOTEXT } from '../src/generators/generator-file.fixture.js';
import { DAY, generated, iterationsOf, writeFiles } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { eventually, launch, run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { noise, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service, root;
beforeAll(async () => {
  root = await scratchFolder();
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: root } });
});
afterAll(() => Promise.all([service?.stop(), rm(root, { recursive: true })]));

const packet = (rating) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="${rating}"/></rdf:RDF></x:xmpmeta>`;
const rated = (png, rating) =>
  Buffer.concat([
    png.subarray(0, 33),
    chunk('iTXt', 'XML:com.adobe.xmp\0\0\0\0\0', packet(rating)),
    png.subarray(33),
  ]);

/** The same pixels each time, with the recipe in EXIF. */
function photo(format, text, rating?) {
  const image = noise(format).withExif({ IFD2: { UserComment: text } });
  return (rating ? image.withXmp(packet(rating)) : image).toFormat(format).toBuffer();
}

async function upload(sessionId, files) {
  const data = new FormData();
  for (const [name, bytes] of Object.entries(files)) data.append('files', new Blob([bytes]), name);
  return (await service.post(`/sessions/${sessionId}/imports`, data)).data;
}
const ratings = async (id) => (await iterationsOf(service, id)).map(({ rating }) => rating);

/** An archive holds no content hashes, just as a library of 0.2.0 does not. */
async function restore(sessionId) {
  const { bytes } = await service.get('/archive', { sessionId });
  await service.delete(`/sessions/${sessionId}?permanent=true`);
  expect((await service.post('/archive', bytes, TAR)).status).toBeLessThan(300);
}

describe('a picture whose tags were rewritten', () => {
  it.each(['jpeg', 'webp', 'avif'])('is the same %s, unless its recipe differs', async (format) => {
    const original = await photo(format, INFOTEXT);
    await upload(format, { a: original, b: generated('later') });
    expect((await upload(format, { a: await photo(format, INFOTEXT, 4) })).files).toMatchObject([
      { status: 'duplicate', index: 0, imageHash: sha256(original) },
    ]);
    expect((await service.get(`/sessions/${format}`)).data.currentIndex).toBe(1);
    await upload(format, { a: await photo(format, INFOTEXT.replace('20', '30'), 2) });
    expect(await ratings(format)).toEqual([4, 0, 2]);
  });

  it('is the same GIF, unless its pixels differ', async () => {
    const [gif, other] = await Promise.all([1, 2].map((seed) => noise(seed).gif().toBuffer()));
    // XMP is stored as it is, and this ending leads a reader of sub-blocks back to the next block.
    const ending = Buffer.from([1, ...Array.from({ length: 256 }, (_, at) => 255 - at), 0]);
    const tags = Buffer.concat([Buffer.from(`!\xff\x0bXMP DataXMP${packet(4)}`, 'latin1'), ending]);
    await upload('gif', { a: gif });
    await upload('gif', { a: Buffer.concat([gif.subarray(0, -1), tags, gif.subarray(-1)]) });
    await upload('gif', { a: other });
    expect(await ratings('gif')).toEqual([4, 0]);
  });

  it('changes the rating only when its own has changed, also after a restore', async () => {
    const png = generated('a crane');
    await upload('mine', { 'a.png': png });
    await upload('mine', { 'a.png': rated(png, 4) });
    await service.patch('/sessions/mine/iterations/0', { rating: 2 });
    await restore('mine');
    for (const bytes of [rated(png, 4), png, rated(png, 4)])
      await upload('mine', { 'a.png': bytes });
    await upload('mine', { 'moved/b.png': rated(png, 4) });
    expect(await ratings('mine')).toEqual([2]);
    await upload('mine', { 'a.png': rated(png, -1) });
    expect(await ratings('mine')).toEqual([-1]);
  });

  it('may get its first rating back', async () => {
    for (const rating of [3, 5, 3]) {
      await upload('back', { 'a.png': rated(generated('a stork'), rating) });
      expect(await ratings('back')).toEqual([rating]);
    }
  });

  it('is one iteration with its copies, which do not take turns to rate it', async () => {
    const png = generated('a gull');
    const files = { 'a.png': png, 'b.png': rated(png, 3), 'c.png': rated(png, 5) };
    expect((await upload('copies', files)).counts).toEqual({
      imported: 1,
      duplicate: 2,
      failed: 0,
    });
    expect(await ratings('copies')).toEqual([5]);
    await service.patch('/sessions/copies/iterations/0', { rating: 1 });
    await upload('copies', files);
    expect(await ratings('copies')).toEqual([1]);
  });

  it('is imported once when requests race', async () => {
    await Promise.all(
      [1, 2, 3].map((stars) => upload('race', { a: rated(generated('a swift'), stars) })),
    );
    expect(await ratings('race')).toHaveLength(1);
  });

  it('does not bring back an erased iteration', async () => {
    await upload('gone', { 'a.png': generated('a dodo') });
    await service.delete('/sessions/gone/iterations/0');
    await upload('gone', { 'a.png': rated(generated('a dodo'), 1) });
    expect(await ratings('gone')).toEqual([]);
  });

  it('takes the place of a linked file that was rated in place', async () => {
    const png = generated('a linked wren');
    const folder = await writeFiles(join(root, 'linked'), { 'a.png': png });
    const link = () => service.post('/sessions/linked/imports?link=true', { paths: [folder] });
    await link();
    await writeFile(join(folder, 'a.png'), rated(png, 5));
    await link();
    expect(await ratings('linked')).toEqual([5]);
    expect((await service.get('/sessions/linked/iterations/0/image')).status).toBe(200);
  });

  it('stays in its session with --split auto, though it was renamed', async () => {
    const png = generated('a yellow tram');
    await upload('elsewhere', { 'tram.png': png });
    await restore('elsewhere');
    const folder = await writeFiles(join(root, 'split'), { 'best.png': rated(png, 5) });
    await run(['import', folder, '--split', 'auto', '-s', 'new'], service.library.env);
    expect(await ratings('elsewhere')).toEqual([5]);
  });

  it('is noticed by watch though its size and time were kept, as is a video', async () => {
    const png = generated('a watched pot');
    const folder = await writeFiles(join(root, 'watched'), {
      'a.png': rated(png, 1),
      'b.mp4': 'x',
    });
    const { child, output, ended } = launch(['watch', folder], service.library.env);
    try {
      await eventually(() => output.stdout.includes('a.png'));
      await writeFile(join(folder, 'a.png'), rated(png, 2));
      await utimes(join(folder, 'a.png'), DAY / 1000, DAY / 1000);
      await eventually(() => output.stdout.includes('rating has changed'));
    } finally {
      child.kill('SIGINT');
      await ended;
    }
    expect(await ratings('watched')).toEqual([2]);
    expect(output.stderr).toMatch(/Skipped 1 video.*b\.mp4\n\n1 imported, .*, 1 skipped/);
  });
});

describe('an import after a rollback', () => {
  const four = ['fox', 'owl', 'cat', 'elk'].map((animal, seed) => [
    `${seed}.png`,
    generated(`a ${animal} in the deep snow`, seed),
  ]);
  async function parentAfter(id, rollbacks, between?) {
    const folder = await writeFiles(join(root, id), Object.fromEntries(four));
    const bringIn = () => service.post(`/sessions/${id}/imports`, { paths: [folder] });
    await bringIn();
    for (const iterationIndex of rollbacks)
      await service.post(`/sessions/${id}/rollback`, { iterationIndex });
    await between?.(id);
    await writeFiles(folder, { '4.png': generated('a bat in the deep snow', 1) });
    await bringIn();
    const { parentIndex, parentBy } = (await iterationsOf(service, id)).at(-1);
    return [parentIndex, parentBy];
  }
  const forget = (id) =>
    service.query('UPDATE sessions SET rolled_back = NULL WHERE id = $1', [id]);
  const eraseOne = (id) => service.delete(`/sessions/${id}/iterations/3`);

  it.each([
    ['none', [], undefined, [1, 'recipe']],
    ['first', [0], undefined, [0, 'given']],
    ['newest', [1, 3], undefined, [3, 'given']],
    ['restored', [1, 3], restore, [3, 'given']],
    ['unnoted', [0], forget, [0, 'given']],
    ['erased', [3], eraseOne, [1, 'recipe']],
  ])('finds its parent: %s', async (id, rollbacks, between, parent) => {
    expect(await parentAfter(id, rollbacks, between)).toEqual(parent);
  });
});
