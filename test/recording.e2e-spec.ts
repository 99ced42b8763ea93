import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { INFOTEXT, pngWith } from '../src/generators/generator-file.fixture.js';
import { noise, png, sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

const dimensions = { width: 512, height: 768 };

let service;
beforeAll(async () => (service = await startService()));
afterAll(() => service?.stop());

const record = (sessionId, body, headers) =>
  service.post(`/sessions/${sessionId}/iterations`, body, headers);
const imageOf = (sessionId, index) =>
  service.get(`/sessions/${sessionId}/iterations/${index}/image`);

describe('an image', () => {
  it.each(['png', 'jpeg', 'webp', 'avif', 'gif'])(
    'in %s comes back byte for byte',
    async (format) => {
      const image = await noise(format, 40, 30).toFormat(format).toBuffer();
      const [iteration] = await service.record(format, { prompt: format, image });
      expect(iteration).toMatchObject({
        dimensions: { width: 40, height: 30 },
        imageHash: sha256(image),
      });

      const response = await fetch(iteration.imageUrl);
      expect(response.headers.get('content-type')).toBe(`image/${format}`);
      expect(Buffer.from(await response.arrayBuffer())).toEqual(image);
    },
  );

  it.each([
    ['a data URL', (image) => [{ image: `data:image/png;base64,${image.toString('base64')}` }]],
    [
      'wrapped base64',
      (image) => [{ image: image.toString('base64').replace(/.{76}/g, '$&\r\n') }],
    ],
    ['base64url', (image) => [{ image: image.toString('base64url') }]],
    ['a multipart file', (image) => [form({ image, prompt: '', timestamp: '', parentIndex: '' })]],
    ['the whole body', (image) => [image, { 'content-type': 'image/png' }]],
  ])('is taken as %s', async (way, send) => {
    const image = await png(way);
    const { data } = await record('ways', ...send(image));
    expect((await imageOf('ways', data.index)).bytes).toEqual(image);
  });

  it('gives its size as displayed', async () => {
    const image = await noise(1, 40, 30).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    expect(await service.record('rotated', { image })).toMatchObject([
      { dimensions: { width: 30, height: 40 } },
    ]);
  });

  it('gives the prompt and parameters that the caller left out', async () => {
    const image = await pngWith({ parameters: INFOTEXT });
    const [read, overridden] = await service.record(
      'metadata',
      { image },
      { image, prompt: 'mine' },
    );
    expect(INFOTEXT.split('\n')[0]).toBe(read.prompt);
    expect(read.parameters).toHaveProperty('seed');
    expect(overridden).toMatchObject({ prompt: 'mine', parameters: read.parameters });
  });

  it('is attached later, once', async () => {
    await service.record('late', 'no picture yet');
    const attach = (image) => service.put('/sessions/late/iterations/0/image', form({ image }));
    expect((await imageOf('late', 0)).body.code).toBe('NOT_FOUND');

    const image = await png('late');
    expect([(await attach(image)).status, (await attach(image)).status]).toEqual([200, 200]);
    expect((await attach(await png('other'))).body.code).toBe('CONFLICT');
    expect((await imageOf('late', 0)).bytes).toEqual(image);
  });
});

describe('the fields', () => {
  it('are stored as given, from a form too', async () => {
    const { data } = await record(
      'form',
      form({
        image: [await png(1), 'pôr do sol.png'],
        prompt: "pôr do sol 🌅'; DROP TABLE sessions; --",
        parameters: '{"z": 1, "a": {"seed": 18446744073709551615}}',
        dimensions: JSON.stringify(dimensions),
        timestamp: '1880-03-14T09:30:00.250-03:00',
      }),
    );
    const stored = (await service.get('/sessions/form/iterations/0')).data;
    const warnings = [expect.stringContaining("are not the picture's")];
    expect(data).toEqual({ ...stored, sessionCreated: true, warnings });
    expect(stored).toMatchObject({
      prompt: "pôr do sol 🌅'; DROP TABLE sessions; --",
      dimensions,
      timestamp: '1880-03-14T12:30:00.250Z',
      source: { fileName: 'pôr do sol.png' },
    });
    expect(JSON.stringify(stored.parameters)).toBe('{"z":1,"a":{"seed":"18446744073709551615"}}');
  });

  it('keep a 64-bit seed exact, and keys that JavaScript treats specially', async () => {
    const parameters =
      '{"seed":9007199254740993,"__proto__":{"a":1},"constructor":{"prototype":2},"toJSON":3}';
    await record(
      'keys',
      `{"prompt":"p","dimensions":{"width":1,"height":1},"parameters":${parameters}}`,
    );
    const { bytes } = await service.get('/sessions/keys/iterations/0');
    expect(bytes.toString()).toContain(parameters.replace(/\d{16}/, '"$&"'));
  });

  it.each(['utf8', 'utf16le'])(
    'are read from a JSON file saved as %s with a BOM',
    async (encoding) => {
      const body = Buffer.from(`\uFEFF${JSON.stringify({ prompt: 'ação', dimensions })}`, encoding);
      expect((await record('bom', body, { 'content-type': 'application/json' })).data.prompt).toBe(
        'ação',
      );
    },
  );

  it('may reach their limits', async () => {
    const nested = JSON.parse(`${'{"a":'.repeat(16)}1${'}'.repeat(16)}`);
    const { status } = await record('limits', {
      prompt: '猫'.repeat(32_000),
      dimensions,
      parameters: nested,
    });
    expect(status).toBe(201);
  });
});

describe('concurrent writers', () => {
  it('get gapless, distinct indices in one chain, and one of them makes the session', async () => {
    const images = await Promise.all(Array.from({ length: 40 }, (_, seed) => png(seed % 10)));
    const replies = await Promise.all(
      images.map((image, turn) =>
        record('race', {
          image: image.toString('base64'),
          ...(turn % 4 === 3 && { parentIndex: 999 }),
        }),
      ),
    );
    const recorded = replies.flatMap(({ data }) => data ?? []).sort((a, b) => a.index - b.index);
    expect(recorded.map(({ index, parentIndex }) => [index, parentIndex])).toEqual(
      Array.from({ length: 30 }, (_, index) => [index, index === 0 ? null : index - 1]),
    );
    expect(recorded.filter(({ sessionCreated }) => sessionCreated)).toHaveLength(1);
    for (const { index, imageHash } of recorded)
      expect(sha256((await imageOf('race', index)).bytes)).toBe(imageHash);
  });
});

describe('an idempotency key', () => {
  const key = { 'idempotency-key': 'job-1' };

  it('gives every retry the first result', async () => {
    const replies = await Promise.all([
      record('retry', { prompt: 'p', dimensions, parameters: { a: 1, b: 2 } }, key),
      record('retry', { parameters: { b: 2, a: 1 }, dimensions, prompt: 'p' }, key),
    ]);
    expect(replies[1].data).toEqual(replies[0].data);
    expect((await service.get('/sessions/retry')).data.iterationCount).toBe(1);
  });

  it('is a conflict with another body', async () => {
    await record('clash', { prompt: 'p', dimensions }, key);
    expect(await record('clash', { prompt: 'q', dimensions }, key)).toMatchObject({
      status: 409,
      body: { code: 'CONFLICT' },
    });
  });
});
