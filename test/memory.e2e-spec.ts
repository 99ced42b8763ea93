import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { longSession, pack, pngEntry, sealed, TAR } from './support/archives.js';
import { eventually } from './support/command.js';
import { SERVER_URL } from './support/library.js';
import { noise, plain, png } from './support/pictures.js';
import { open, send } from './support/raw-http.js';
import { form, spawnService } from './support/service.js';

const MIB = 1024 * 1024;
/** The fifty uploads below send about 900 MiB, and each is copied as it is handled. */
const MOST_RESIDENT_MIB = SERVER_URL ? 800 : 1100;
const JSON_TYPE = { 'content-type': 'application/json' };
const PNG_TYPE = { 'content-type': 'image/png' };
const SIDE = 3_400;
const largeImage = (seed) => noise(seed, SIDE, SIDE).png({ compressionLevel: 0 }).toBuffer();
const valid = { prompt: 'p', dimensions: { width: 1, height: 1 } };

let service, iterations;
beforeAll(async () => {
  service = await spawnService({ env: { NODE_OPTIONS: '--max-old-space-size=384' } });
  iterations = `${service.url}/api/v1/sessions/s/iterations`;
});
afterAll(() => service?.stop());

afterEach(async () => {
  expect((await send(`${service.url}/readyz`)).status).toBe(200);
  // Only Linux reports another process's peak; the heap's cap holds everywhere.
  const status = `/proc/${service.pid}/status`;
  if (!existsSync(status)) return;
  const [, kib] = /VmHWM:\s+(\d+)/.exec(await readFile(status, 'utf8'));
  expect(kib / 1024).toBeLessThan(MOST_RESIDENT_MIB);
});

const post = (body, headers, options = {}) =>
  send(options.url ?? iterations, { method: 'POST', headers, body, ...options });
const refusal = (words) => ({
  code: expect.stringMatching(/TOO_LARGE|VALIDATION_FAILED/),
  error: expect.stringContaining(words),
});

describe('a limit is named when it is passed', () => {
  it.each([
    ['32,000', { prompt: 'p'.repeat(32_001) }],
    ['256 KiB', { parameters: { a: 'x'.repeat(256 * 1024) } }],
    ['16 deep', { parameters: JSON.parse(`${'{"a":'.repeat(17)}1${'}'.repeat(17)}`) }],
  ])('%s', async (words, fields) => {
    const { body } = await service.post('/sessions/s/iterations', { ...valid, ...fields });
    expect(body).toMatchObject(refusal(words));
  });

  it('of a reference, a page and a route with no image', async () => {
    const reference = 'r'.repeat(1_001);
    expect((await service.get('/sessions/demo/resolve', { reference })).body).toMatchObject(
      refusal('1,000'),
    );
    expect((await service.get('/sessions', { limit: 201 })).body).toMatchObject(refusal('200'));
    for (const chunked of [false, true]) {
      const url = `${service.url}/api/v1/sessions`;
      const { body } = await post(Buffer.alloc(2 * MIB, ' '), JSON_TYPE, { url, chunked });
      expect(body).toMatchObject(refusal('1 MiB'));
    }
  });

  it('of pixels, by a small file', async () => {
    const bomb = await png(1);
    for (const offset of [16, 20]) bomb.writeUInt32BE(60_000, offset);
    bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29);
    expect((await post(bomb, PNG_TYPE)).body).toMatchObject(refusal('100 megapixels'));
  });

  it.each(['application/json', 'image/png', 'multipart/form-data; boundary=b'])(
    'of bytes, by a declared %s before any of it is sent',
    async (type) => {
      const headers = { 'content-type': type, 'content-length': 1024 * MIB };
      const { outgoing, reply } = open(iterations, { headers });
      outgoing.flushHeaders();
      expect((await reply).body).toMatchObject(refusal('64 MiB'));
      outgoing.destroy();
    },
  );

  it('of bytes, to a client that is still sending', async () => {
    const image = Buffer.alloc(70 * MIB);
    for (const chunked of [false, true]) {
      expect((await post(image, PNG_TYPE, { chunked })).body).toMatchObject(refusal('64 MiB'));
    }
    expect((await service.post('/sessions/s/iterations', form({ image }))).body).toMatchObject(
      refusal('64 MiB'),
    );
  });

  it.each([
    ['as values', (values) => `{"parameters":{"a":[${values}0]}}`],
    ['as JSON inside a string', (values) => `{"parameters":"[${values}0]"}`],
    ['dressed up as an image', (values) => `{"a":"x"image":"${values}"}`],
  ])('of JSON, by millions of values %s', async (_how, wrap) => {
    const body = wrap('{},'.repeat(10_000_000));
    for (const url of [iterations, `${service.url}/mcp`]) {
      expect((await post(body, JSON_TYPE, { url })).body).toMatchObject(refusal('JSON'));
    }
  });
});

it('serves fifty large uploads at once, however they are sent', async () => {
  const image = await noise(1, 2_300, 2_300).png({ compressionLevel: 0 }).toBuffer();
  const fields = { prompt: 'p', image: image.toString('base64') };
  const json = Buffer.from(JSON.stringify(fields));
  const params = { name: 'record-iteration', arguments: { sessionId: 's', ...fields } };
  const call = Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
  const mcpHeaders = { ...JSON_TYPE, accept: 'application/json, text/event-stream' };
  const multipart = new Response(form({ prompt: 'p', image }));
  const formType = { 'content-type': multipart.headers.get('content-type') };
  const formBody = Buffer.from(await multipart.arrayBuffer());
  const ways = [
    (chunked) => post(json, JSON_TYPE, { chunked }),
    (chunked) => post(image, PNG_TYPE, { chunked }),
    (chunked) => post(formBody, formType, { chunked }),
    (chunked) => post(call, mcpHeaders, { chunked, url: `${service.url}/mcp` }),
  ];

  const replies = await Promise.all(Array.from({ length: 50 }, (_, n) => ways[n % 4](n % 5 === 0)));
  const served = replies.filter(({ status }) => status < 300);
  for (const reply of replies.filter(({ status }) => status >= 300)) {
    expect(reply).toMatchObject({ status: 503, headers: { 'retry-after': '2' } });
  }
  expect(served.length).toBeGreaterThan(10);
  expect((await service.get('/sessions/s')).data.iterationCount).toBe(served.length);
});

describe('an archive', () => {
  const restore = (body) => post(body, TAR, { url: `${service.url}/api/v1/archive` });
  const HEAD = { name: 'pentimento.json', bytes: '{"format":"pentimento-archive","version":1}' };
  const values = () => `{"a":[${'{},'.repeat(20_000_000)}0]}`;

  it.each(['pentimento.json', 'sessions/0/session.json', 'end.json'])(
    'is refused for millions of values in %s',
    async (name) => {
      const entries = [HEAD, { name, bytes: values() }].slice(name === HEAD.name ? 1 : 0);
      expect((await restore(await pack(entries))).body).toMatchObject(refusal('2 MiB'));
    },
  );

  it('is refused for an entry past the limit', async () => {
    const entry = { name: `images/${'0'.repeat(64)}.png`, bytes: Buffer.alloc(65 * MIB) };
    expect((await restore(await pack([HEAD, entry]))).body).toMatchObject(refusal('64 MiB'));
  });

  it('may be larger than any other body', async () => {
    for (const seed of [1, 2, 3, 4]) {
      await post(await largeImage(seed), PNG_TYPE, {
        url: `${service.url}/api/v1/sessions/large/iterations?prompt=p`,
      });
    }
    const { bytes } = await service.get('/archive', { sessionId: 'large' });
    expect(bytes.length).toBeGreaterThan(128 * MIB);
    await service.delete('/sessions/large?permanent=true');
    expect((await restore(bytes)).body.data.sessions).toEqual([
      { id: 'large', iterationCount: 4, outcome: 'restored' },
    ]);
    await service.delete('/sessions/large?permanent=true');
  });

  it('is restored, exported and verified for thirty callers each at once', async () => {
    const archive = await sealed(
      longSession('crowd', 1, pngEntry(await largeImage(5), SIDE, SIDE)),
    );
    expect((await restore(archive)).status).toBe(200);
    const drained = async (path) => {
      const { status, body } = await fetch(`${service.url}/api/v1${path}`);
      await body.pipeTo(new WritableStream());
      return { status };
    };
    const calls = [
      () => restore(archive),
      () => drained('/archive?sessionId=crowd'),
      () => drained('/verification'),
    ];
    for (const call of calls) {
      const statuses = (await Promise.all(Array.from({ length: 30 }, call))).map(
        ({ status }) => status,
      );
      expect(statuses).toContain(200);
      expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
    }
  }, 600_000);
});

it('serves fifty visual comparisons at once', async () => {
  const shades = Array.from({ length: 11 }, (_, n) => ({ r: 20 * n, g: 0, b: 0 }));
  const images = await Promise.all(
    shades.map((shade) => plain(shade, 2_000, 2_000).png().toBuffer()),
  );
  await service.record('shades', ...images.map((image) => ({ prompt: 'p', image })));
  const pairs = images.flatMap((_, iterationIndex1) =>
    images
      .slice(0, iterationIndex1)
      .map((_, iterationIndex2) => ({ iterationIndex1, iterationIndex2 })),
  );
  const replies = await Promise.all(
    pairs.slice(0, 50).map((pair) => service.get('/sessions/shades/compare/visual', pair)),
  );
  expect(replies.map(({ status }) => status)).toEqual(Array(50).fill(200));
});

describe('beside a stalled upload', () => {
  function stall() {
    const upload = open(iterations, { headers: { ...JSON_TYPE, 'content-length': 90 * MIB } });
    upload.outgoing.write('{');
    return upload;
  }
  // The scrape itself is one more.
  const untilInFlight = (count) =>
    eventually(async () =>
      (await send(`${service.url}/metrics`)).content.includes(`in_flight ${count + 1}\n`),
    );

  it('a hundred may wait, and the next is turned away', async () => {
    const crowd = Array.from({ length: 102 }, stall);
    const turnedAway = await Promise.any(crowd.map(({ reply }) => reply));
    expect(turnedAway).toMatchObject({ status: 503, headers: { 'retry-after': '2' } });
    expect(turnedAway.body.error).toContain('waiting');
    for (const { outgoing } of crowd) outgoing.destroy();
    await untilInFlight(0);
  });

  it('small requests pass, and a large one gets its turn', async () => {
    const image = (await png(2, 700, 700)).toString('base64');
    const stalled = stall();
    await untilInFlight(1);
    const large = post(JSON.stringify({ ...valid, image }), JSON_TYPE);
    const small = Promise.all(
      [false, true].map((chunked) => post(JSON.stringify(valid), JSON_TYPE, { chunked })),
    );
    expect(await Promise.race([stalled.reply, large, small])).toMatchObject([
      { status: 201 },
      { status: 201 },
    ]);
    expect((await stalled.reply).body.error).toContain('too slow');
    expect((await large).status).toBe(201);
  });
});
