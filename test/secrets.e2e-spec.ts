import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { INFOTEXT } from '../src/generators/generator-file.fixture.js';
import { readGeneration } from '../src/generators/read-generation.js';
import { comfyPicture, filtered } from './comparison.fixture.js';
import { iterationsOf } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { newLibrary } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { startService } from './support/service.js';

const LEAK = 'c0ffee';
const keysOf = (n) => ({
  fal_key: `${LEAK}-1234-${n}`,
  headers: `X-Studio: ${LEAK}${n}`,
  extra: `sk-${LEAK.repeat(4)}${n}`,
  key: 'high',
});
const PAIR = { iterationIndex1: 0, iterationIndex2: 1 };
const BOTH = [0, 1].map((index) => ['reference', index]);

let library, service;
beforeAll(async () => {
  library = await newLibrary({ demo: true });
  service = await startService({ library });
});
afterAll(async () => {
  await service.stop();
  await library.remove();
});

it('shows no key of a graph in any reply', async () => {
  for (const n of [0, 1]) {
    await service.record('new', { image: await comfyPicture(filtered([n], keysOf(n))) });
  }
  const host = await overHttp(service.url);
  const compared = await host.call('compare-iterations', { sessionId: 'new', ...PAIR });
  await host.close();
  const replies = await Promise.all([
    service.get('/sessions/new/iterations'),
    service.get('/sessions/new/compare', { ...PAIR, images: 'none' }),
    service.get('/sessions/new/compare/many', BOTH),
    service.get('/sessions/new/iterations/1/recipe', { format: 'a1111' }),
    service.get('/sessions/new/iterations/1/recipe', { format: 'json' }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
  expect(replies.map(({ bytes }) => bytes).join() + JSON.stringify(compared.data)).not.toContain(
    LEAK,
  );
  expect(compared.data.iteration1.parameters.ToneCurve).toEqual({ key: 'high' });
  expect(compared.data.differences.workflowChanges).toContainEqual(
    expect.objectContaining({ input: 'fal_key', from: '(hidden)', to: '(hidden)' }),
  );
});

describe('the keys that an earlier release stored', () => {
  const [stored, clean] = [{ Node: keysOf(0) }, { Node: { key: 'high' } }];
  const own = { my_token: `${LEAK}-1234-5678` };
  const expected = [clean, stored, { ...clean, ...own }, clean, stored];
  const parametersNow = async () =>
    (await iterationsOf(service, 'old')).map(({ parameters }) => parameters);
  let archive;

  beforeAll(async () => {
    const recorded = [stored, stored, { ...stored, ...own }, stored, stored];
    await service.record('old', ...recorded.map((parameters) => ({ prompt: 'a', parameters })));
    // Read from a file, given, given in part, then both kinds as 0.1.0 stored them.
    await service.query(`
      UPDATE iterations SET
        given = (ARRAY['{}', '{parameters}', '{parameters.my_token}', NULL, NULL])[index + 1]::text[],
        source = CASE WHEN index < 4 THEN '{"generator":"comfyui","fileName":null}'::json END
      WHERE session_key = (SELECT key FROM sessions WHERE id = 'old')`);
    archive = (await service.get('/archive', { sessionId: 'old' })).bytes;
  });

  it('go with the upgrade, unless a caller gave them', async () => {
    await service.query(`DELETE FROM pentimento_migrations WHERE name LIKE 'Secrets%'`);
    await service.stop();
    service = await startService({ library });
    expect(await parametersNow()).toEqual(expected);
  });

  it('do not come back with an archive', async () => {
    expect(archive.toString()).toContain('fal_key');
    await service.delete('/sessions/old?permanent=true');
    expect((await service.post('/archive', archive, TAR)).body).toMatchObject({
      status: 'success',
    });
    expect(await parametersNow()).toEqual(expected);
  });
});

/** A grey picture with a recipe in the lowest bits of some channels, column by column. */
function stealthPicture(kind, carriers, grey) {
  const hidden = Buffer.from(`stealth_${kind}info....${INFOTEXT}`);
  hidden.writeUInt32BE((hidden.length - 19) * 8, 15);
  const raw = { width: 96, height: 96, channels: 4 };
  const pixels = Buffer.alloc(96 * 96 * 4, Buffer.from([grey, grey, grey, 255]));
  for (let bit = 0; bit < hidden.length * 8; bit++) {
    const pixel = Math.floor(bit / carriers.length);
    const at = ((pixel % 96) * 96 + Math.floor(pixel / 96)) * 4 + carriers[bit % carriers.length];
    pixels[at] = (pixels[at] & 0xfe) | ((hidden[bit >> 3] >> (7 - (bit % 8))) & 1);
  }
  return sharp(pixels, { raw }).png().toBuffer();
}

it.each([
  ['png', [3]],
  ['rgb', [0, 1, 2]],
])('hands a client no recipe that is hidden as stealth_%s', async (kind, carriers) => {
  const images = await Promise.all([20, 40].map((grey) => stealthPicture(kind, carriers, grey)));
  await service.record(kind, ...images.map((image) => ({ image })));
  const get = async (route, query) =>
    (await service.get(`/sessions/${kind}/compare${route}`, query)).bytes;
  const inPage = [...(await get('/many/html', BOTH)).toString().matchAll(/base64,([^"]+)/g)];
  const handed = [
    ...inPage.map(([, text]) => Buffer.from(text, 'base64')),
    await get('/image', { ...PAIR, mode: 'side-by-side' }),
  ];
  const promptIn = async (bytes) => readGeneration(await sharp(bytes).png().toBuffer()).prompt;
  expect(await promptIn(images[0])).toContain('heron');
  expect(await Promise.all(handed.map(promptIn))).toEqual(['', '', '']);
});
