import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { eventually, run } from './support/command.js';
import { overStdio } from './support/mcp.js';
import { afterThisTest, aLibrary, aService } from './support/per-test.js';
import { noise, png } from './support/pictures.js';
import { form, startService } from './support/service.js';

/** Soft blotches, with a small dot where one is asked for. */
async function painting(seed, dotAt) {
  const ground = sharp(await noise(seed, 24, 18).png().toBuffer()).resize(640, 480);
  const dot = { create: { width: 14, height: 14, channels: 3, background: 'white' } };
  const marks = dotAt === undefined ? [] : [{ input: dot, left: dotAt, top: 200 }];
  return ground.composite(marks).png().toBuffer();
}
const copyOf = (image) => sharp(image).resize(300).jpeg({ quality: 60 }).toBuffer();

let service, takes;
beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
  takes = await Promise.all([undefined, 100, 300, 500].map((dotAt) => painting('harbour', dotAt)));
  await service.record('harbour', ...takes.map((image) => ({ image })));
  await service.record('other', { image: await painting('other') }, 'no picture');
});
afterAll(() => service?.stop());

const search = async (image, query = '', where = service) =>
  (await where.post(`/search/image${query}`, form({ image }))).body;

it('puts the original of a shrunk copy first, among pictures that differ by a dot', async () => {
  for (const [index, take] of takes.entries()) {
    const { items, pending } = (await search(await copyOf(take))).data;
    expect([items[0].sessionId, items[0].index, pending]).toEqual(['harbour', index, 0]);
    expect(items[0].similarity).toBeGreaterThan(0.8);
    expect(items.map((item) => item.similarity)).toEqual(
      items.map((item) => item.similarity).sort((a, b) => b - a),
    );
  }
});

it('gives an unrelated picture a low similarity, and the same bytes the highest', async () => {
  expect(
    (await search(await copyOf(await painting('unrelated')))).data.items[0].similarity,
  ).toBeLessThan(0.3);
  expect((await search(takes[2], '?limit=1')).data.items).toMatchObject([
    { index: 2, similarity: 1 },
  ]);
});

it('keeps to one session when asked', async () => {
  const { items } = (await search(takes[0], '?sessionId=other')).data;
  expect(items.map(({ sessionId }) => sessionId)).toEqual(['other']);
});

it('serves the command, and an agent whose file the service cannot read', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'like-'));
  afterThisTest(() => rm(folder, { recursive: true }));
  const [imagePath, env] = [join(folder, 'client.jpg'), { PENTIMENTO_URL: service.url }];
  await writeFile(imagePath, await copyOf(takes[1]));
  expect((await run(['search', '--like', imagePath], env)).stdout).toMatch(/^harbour {2}#1 /);

  const mcp = await overStdio(env);
  afterThisTest(() => mcp.close());
  const { data } = await mcp.call('search-iterations', { imagePath, limit: 1 });
  expect(data.items).toMatchObject([{ sessionId: 'harbour', index: 1 }]);
  expect((await mcp.call('search-iterations', { imagePath, q: 'fog' })).body.code).toBe(
    'VALIDATION_FAILED',
  );
});

it('says what is wrong with a bad request', async () => {
  expect((await search(Buffer.from('hello'))).code).toBe('UNSUPPORTED_IMAGE');
  expect((await search(takes[0], '?sessionId=none')).code).toBe('SESSION_NOT_FOUND');
  expect((await service.post('/search/image', {})).body.error).toBe('image is required.');
  expect((await search(await png('speck', 1, 1))).status).toBe('success');
});

it('makes the thumbnails that a library lacks unasked, and removes one with its picture', async () => {
  const library = await aLibrary({ demo: false });
  const databaseOf = (app) =>
    app.provider('dist/platform/database/database.service.js', 'Database');
  const first = await aService({ library });
  await first.record('old', { image: takes[0] });
  await search(takes[0], '', first);
  await (await databaseOf(first)).query('UPDATE thumbnails SET version = 0, signature = NULL');
  await first.stop();

  const second = await aService({ library });
  const stored = async () =>
    (await databaseOf(second)).query('SELECT picture FROM thumbnails WHERE version > 0');
  await eventually(async () => (await stored()).length === 1);
  expect((await second.get('/sessions/old/iterations/0/image?maxSize=256')).bytes).toEqual(
    (await stored())[0].picture,
  );
  const copy = await copyOf(takes[0]);
  expect((await search(copy, '', second)).data.items).toHaveLength(1);
  await second.delete('/sessions/old/iterations/0?permanent=true');
  expect([await stored(), (await search(copy, '', second)).data.items]).toEqual([[], []]);
});

it('serves no thumbnail of an erased iteration, though another has the same picture', async () => {
  await service.record('twins', { image: takes[0] }, { image: takes[0] });
  await search(takes[0]);
  await service.delete('/sessions/twins/iterations/0');
  const codeAt = async (index) =>
    (await service.get(`/sessions/twins/iterations/${index}/image?maxSize=256`)).body?.code;
  expect([await codeAt(0), await codeAt(1), await codeAt(2 ** 40)]).toEqual([
    'ITERATION_ERASED',
    undefined,
    'INDEX_OUT_OF_BOUNDS',
  ]);
});
