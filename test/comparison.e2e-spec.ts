import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { plain, png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service;
let large;
let small;

const compare = (sessionId, iterationIndex1, iterationIndex2, options = {}) =>
  service.get(`/sessions/${sessionId}/compare`, { iterationIndex1, iterationIndex2, ...options });
const decode = ({ image }) => Buffer.from(image, 'base64');

beforeAll(async () => {
  service = await startService();
  [large, small] = await Promise.all([png('large', 700, 500), plain('teal').png().toBuffer()]);
  await service.record(
    'fox',
    {
      prompt: 'a fox in snow, 4k',
      image: large,
      parameters: { seed: 1, lora: { strength: 0.6 }, eta: 0 },
      timestamp: '2026-03-14T09:30:00Z',
    },
    {
      prompt: 'a red fox in "雨", (fog:1.2)',
      image: small,
      parameters: { seed: '18446744073709551615', lora: { strength: 0.9 }, negativePrompt: 'blur' },
    },
    'a fox with no picture',
    'a fox to erase',
  );
  await service.delete('/sessions/fox/iterations/3');
});
afterAll(() => service.stop());

describe('GET compare', () => {
  it('answers as the contract says, with the originals', async () => {
    const { status, body, data, headers, bytes } = await compare('fox', 0, 1);
    expect([status, body.status]).toEqual([200, 'success']);
    expect(Number(headers.get('content-length'))).toBe(bytes.length);
    expect(data.iteration1).toMatchObject({
      index: 0,
      prompt: 'a fox in snow, 4k',
      dimensions: { width: 700, height: 500 },
      parameters: { seed: 1, lora: { strength: 0.6 }, eta: 0 },
      timestamp: '2026-03-14T09:30:00.000Z',
      mimeType: 'image/png',
      imageUrl: `${service.url}/api/v1/sessions/fox/iterations/0/image`,
      imageIsPreview: false,
    });
    expect(sha256(data.iteration1.image)).toBe(sha256(large.toString('base64')));
    expect(data.iteration2.image).toBe(small.toString('base64'));
    expect(data.viewUrl).toBe(`${service.url}/sessions/fox/compare/0/1`);
    expect(data.differences).toEqual({
      loraChanges: [],
      inputChanges: [],
      path: { ancestorIndex: 0, undone: [], applied: [{ index: 1, change: expect.any(String) }] },
      promptChanged: true,
      promptDiff: { added: ['red'], removed: [], modified: ['snow → "雨"', '4k → (fog:1.2)'] },
      dimensionsChanged: true,
      dimensionsDetail: { width: { from: 700, to: 64 }, height: { from: 500, to: 48 } },
      parametersChanged: true,
      parametersDetail: {
        seed: { from: 1, to: '18446744073709551615' },
        'lora.strength': { from: 0.6, to: 0.9 },
        eta: { from: 0, to: null },
        negativePrompt: { from: null, to: 'blur' },
      },
      promptDetail: { segments: expect.any(Array), moved: [], weights: [] },
      negativePromptDiff: { added: ['blur'], removed: [], modified: [] },
      parametersAdded: ['negativePrompt'],
      parametersRemoved: ['eta'],
      summary: expect.stringMatching(/^Replaced "snow".*added "red".*700×500 → 64×48/),
      warnings: [expect.stringMatching(/^The seed and size changed along with the prompt/)],
    });
  });

  it('runs from the first index to the second, and leaves the session as it was', async () => {
    const before = await service.get('/sessions/fox');
    const { data } = await compare('fox', 1, 0, { images: 'none' });
    expect(data.differences.promptDiff.removed).toEqual(['red']);
    expect((await service.get('/sessions/fox')).data).toEqual(before.data);
  });

  it('shrinks only a large image for images=preview', async () => {
    const { iteration1, iteration2 } = (await compare('fox', 0, 1, { images: 'preview' })).data;
    expect(iteration1).toMatchObject({ imageIsPreview: true, mimeType: 'image/jpeg' });
    expect(decode(iteration1).length).toBeLessThan(3000);
    expect((await sharp(decode(iteration1)).metadata()).format).toBe('jpeg');
    expect(iteration2).toMatchObject({ imageIsPreview: false, image: small.toString('base64') });
  });

  it('differs with images=none in nothing but the images', async () => {
    const { data } = await compare('fox', 0, 1);
    data.iteration1.image = data.iteration2.image = '';
    expect((await compare('fox', 0, 1, { images: 'none' })).data).toEqual(data);
  });

  it('compares an iteration that has no image', async () => {
    const { data } = await compare('fox', 2, 0, { visual: true });
    expect(data.iteration1).toMatchObject({ image: '', imageUrl: null, mimeType: null });
    expect(data.differences).not.toHaveProperty('visual');
    expect(data.differences.warnings).toContain(
      'Iteration 2 has no image, so no pixels were compared.',
    );
  });

  it('warns when only the pictures differ', async () => {
    await service.record('batch', { image: await png(1) }, { image: await png(2) });
    expect((await compare('batch', 0, 1)).data.differences).toMatchObject({
      summary: 'No recorded change.',
      warnings: [expect.stringMatching(/pictures differ though nothing recorded does/)],
    });
  });

  it.each([
    ['short', 3],
    ['long', 3500],
  ])('keeps odd keys beside %s prompts', async (sessionId, phrases) => {
    const shared = Array.from({ length: phrases }, (_, i) => `t${i}`).join(', ');
    const recipe = (subject, value) => ({
      prompt: `${subject}, ${shared}`,
      parameters: JSON.parse(`{"__proto__": ${value}, "a.b": ${value}}`),
    });
    await service.record(sessionId, recipe('owl', 1), recipe('cat', 2));
    const { promptDiff, parametersDetail } = (await compare(sessionId, 0, 1)).data.differences;
    expect(promptDiff.modified).toEqual(['owl → cat']);
    expect(Object.entries(parametersDetail)).toEqual([
      ['__proto__', { from: 1, to: 2 }],
      ['a\\.b', { from: 1, to: 2 }],
    ]);
  });
});

describe.each(['compare', 'compare/visual', 'compare/image'])('GET %s refuses', (route) => {
  it.each([
    ['wolf', 0, 1, 404, 'SESSION_NOT_FOUND', /no session 'wolf'/],
    ['fox', 0, 9, 404, 'INDEX_OUT_OF_BOUNDS', /0 to 3; 9 is out of bounds/],
    ['fox', -1, 1, 404, 'INDEX_OUT_OF_BOUNDS', /-1 is out of bounds/],
    ['fox', 1, 1, 400, 'SAME_ITERATION', /two different iterations/],
    ['fox', 0, 3, 410, 'ITERATION_ERASED', /Iteration 3 .* erased/],
    ['fox', 0, 1.5, 400, 'VALIDATION_FAILED', /iterationIndex2 must be a whole number/],
    ['fox', '', 1, 400, 'VALIDATION_FAILED', /iterationIndex1 is required/],
  ])('%s, %j and %j', async (sessionId, iterationIndex1, iterationIndex2, status, code, error) => {
    const query = { iterationIndex1, iterationIndex2 };
    expect(await service.get(`/sessions/${sessionId}/${route}`, query)).toMatchObject({
      status,
      body: { status: 'error', code, error: expect.stringMatching(error) },
    });
  });
});

it('names the choices for images', async () => {
  const { body } = await compare('fox', 0, 1, { images: 'huge' });
  expect(body.error).toBe('images must be one of full, preview, attached, none.');
});

it("answers each route's documented example", async () => {
  const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
  for (const route of ['compare', 'compare/visual', 'compare/image']) {
    const examples = paths[`/api/v1/sessions/{sessionId}/${route}`].get.parameters
      .map(({ name, example, schema }) => [name, example ?? schema.example])
      .filter(([, example]) => example !== undefined);
    const { sessionId, ...query } = Object.fromEntries(examples);
    expect((await service.get(`/sessions/${sessionId}/${route}`, query)).status).toBe(200);
  }
});
