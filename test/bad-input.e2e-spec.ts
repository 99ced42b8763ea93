import { readdir } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { overHttp } from './support/mcp.js';
import { noise, png } from './support/pictures.js';
import { form, startService } from './support/service.js';

const valid = { prompt: 'p', dimensions: { width: 1, height: 1 } };
const JSON_TYPE = { 'content-type': 'application/json' };
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);

let service, mcp;
beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
  mcp = await overHttp(service.url);
});
afterAll(async () => {
  await mcp?.close();
  await service?.stop();
});

afterEach(async () => {
  const entries = await readdir(join(service.library.dataDir, 'images'), {
    recursive: true,
    withFileTypes: true,
  });
  expect(entries.filter((entry) => entry.isFile()).map(({ name }) => name)).toEqual(['library-id']);
  expect((await service.get('/sessions')).data.items).toEqual([]);
});

const record = (body, headers) => service.post('/sessions/s/iterations', body, headers);
const refusal = (status, code, words) => ({
  status,
  body: { status: 'error', code, error: expect.stringContaining(words) },
});

describe('a bad field, on both facades', () => {
  it.each([
    ['prompt must be a string', { prompt: 5 }],
    ['prompt must be at most 32,000', { prompt: 'x'.repeat(32_001) }],
    ['prompt must not contain the NUL', { prompt: 'a\0b' }],
    ['lone surrogate', { prompt: 'a\ud800' }],
    ['both a prompt and dimensions', { dimensions: undefined }],
    ['dimensions must be an object', { dimensions: [1, 2] }],
    ['dimensions must be an object', { dimensions: '512x512' }],
    ['dimensions.height is required', { dimensions: { width: 1 } }],
    ['dimensions.width must be at least 1', { dimensions: { width: 0, height: 1 } }],
    ['dimensions.width must be at most', { dimensions: { width: 2 ** 31, height: 1 } }],
    ['parameters must be a JSON object', { parameters: [] }],
    ['parameters must be a JSON object', { parameters: '{seed: 1' }],
    ['parameters must not contain the NUL', { parameters: { list: [{ 'a\0': 1 }] } }],
    ['at most 16 deep', { parameters: nested(17) }],
    ['at most 256 KiB', { parameters: { text: 'x'.repeat(262_144) } }],
    ['timestamp must be an ISO 8601 time', { timestamp: '2026-02-30T00:00:00Z' }],
    ['timestamp must be an ISO 8601 time', { timestamp: '9999-12-31T23:59:59-12:00' }],
    ['with its zone', { timestamp: '2026-02-03T00:00:00' }],
    ['parentIndex must be a whole number', { parentIndex: true }],
    ["'params' is not a known field", { params: {} }],
    ['base64', { image: 'not base64!' }],
  ])('is refused: %s', async (words, fields) => {
    const expected = refusal(400, 'VALIDATION_FAILED', words);
    expect(await record({ ...valid, ...fields })).toMatchObject(expected);
    const { body } = await mcp.call('record-iteration', { sessionId: 's', ...valid, ...fields });
    expect(body).toMatchObject(expected.body);
  });

  it('is refused over MCP when a host has rounded a number', async () => {
    const { body } = await mcp.call('record-iteration', {
      sessionId: 's',
      ...valid,
      parameters: { seed: 2 ** 64 },
    });
    expect(body.error).toContain('send it as a string');
  });

  it('leaves neither session nor image behind when the parent does not exist', async () => {
    const image = (await png(1)).toString('base64');
    expect((await record({ image, parentIndex: 3 })).body.code).toBe('INDEX_OUT_OF_BOUNDS');
  });
});

describe('a bad image', () => {
  it.each(['png', 'jpeg', 'webp', 'avif', 'gif'])(
    'is refused when a %s is cut short',
    async (format) => {
      const whole = await noise(1).toFormat(format).toBuffer();
      for (const length of [60, whole.length >> 1, whole.length - 1]) {
        const reply = await record(form({ image: whole.subarray(0, length) }));
        expect(reply).toMatchObject(refusal(422, 'UNSUPPORTED_IMAGE', 'cut short'));
      }
    },
  );

  it('is refused when its pixels are damaged', async () => {
    const image = await png(1);
    image[image.length >> 1] ^= 1;
    expect(await record(form({ image }))).toMatchObject(
      refusal(422, 'UNSUPPORTED_IMAGE', 'damaged'),
    );
  });

  it.each(['', 'plain text', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'])(
    'is refused when it is %j',
    async (content) => {
      const reply = await record(
        form({ ...valid, dimensions: '', image: [Buffer.from(content), 'a.png'] }),
      );
      expect(reply).toMatchObject(refusal(422, 'UNSUPPORTED_IMAGE', 'PNG, JPEG'));
    },
  );

  it('is refused past 100 megapixels, by its header alone', async () => {
    const image = await png(1);
    image.writeUInt32BE(20_000, 16);
    image.writeUInt32BE(20_000, 20);
    image.writeUInt32BE(crc32(image.subarray(12, 29)), 29);
    expect(await record(form({ image }))).toMatchObject(
      refusal(413, 'TOO_LARGE', '100 megapixels'),
    );
  });

  it('is refused past 64 MiB, however it is sent', async () => {
    const image = Buffer.alloc(64 * 1024 * 1024 + 1);
    const expected = refusal(413, 'TOO_LARGE', '64 MiB');
    expect(await record(form({ image }))).toMatchObject(expected);
    expect(await record({ image: image.toString('base64') })).toMatchObject(expected);
  });

  it('is not read from a path that an HTTP caller names', async () => {
    const imagePath = join(service.library.dataDir, 'images/library-id');
    expect((await mcp.call('record-iteration', { sessionId: 's', imagePath })).body.code).toBe(
      'FORBIDDEN',
    );
  });
});

describe('a bad request', () => {
  it.each([
    ['not JSON', '{"prompt": ', JSON_TYPE],
    ['must be a JSON object', '[1]', JSON_TYPE],
    ['not encoded as UTF-8', Buffer.from('{"prompt":"ação"}', 'latin1'), JSON_TYPE],
    [
      'at most 16 deep',
      `{"parameters":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`,
      JSON_TYPE,
    ],
    [
      'Content-Type: application/json',
      'prompt=p',
      { 'content-type': 'application/x-www-form-urlencoded' },
    ],
    ['cannot be read', 'nothing', { 'content-type': 'multipart/form-data' }],
    [
      'cannot be read',
      '--b\r\nContent-Disposition: form-data; name="image"; filename="a"\r\n\r\nab',
      { 'content-type': 'multipart/form-data; boundary=b' },
    ],
    ['cannot be read', form({ picture: Buffer.from('x') }), {}],
    ['idempotencyKey must be at most', valid, { 'idempotency-key': 'k'.repeat(256) }],
  ])('is refused: %s', async (words, body, headers) => {
    expect(await record(body, headers)).toMatchObject(refusal(400, 'VALIDATION_FAILED', words));
  });

  it.each([
    ['/sessions?limit=201', 400, 'VALIDATION_FAILED', 'at most 200'],
    ['/sessions?limit=1&limit=2', 400, 'VALIDATION_FAILED', 'whole number'],
    ['/sessions?cursor=abc', 400, 'VALIDATION_FAILED', 'nextCursor'],
    ['/sessions/a%00b', 400, 'VALIDATION_FAILED', 'NUL'],
    ['/sessions/%ff', 400, 'VALIDATION_FAILED', 'cannot be read'],
    [`/sessions/${'x'.repeat(129)}`, 400, 'VALIDATION_FAILED', '1 to 128'],
    [`/sessions?cursor=${'x'.repeat(20_000)}`, 413, 'TOO_LARGE', '16 KiB'],
    ['/nothing', 404, 'NOT_FOUND', '/docs'],
  ])('gets the error reply in case %#', async (path, status, code, words) => {
    expect(await service.get(path)).toMatchObject(refusal(status, code, words));
  });

  it('gets the error reply even when it is not HTTP', async () => {
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1');
    socket.write('GET /a b c HTTP/1.1\r\n\r\n');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*"code":"VALIDATION_FAILED"/s);
  });
});
