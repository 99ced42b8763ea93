import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { launch } from './support/command.js';
import { EVERY_CLIENT, overHttp } from './support/mcp.js';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

const SESSIONS = 'pentimento://sessions';

let service, original, tools;
beforeAll(async () => {
  service = await startService();
  original = await png('kite', 1024, 1024);
  await service.record(
    'kite',
    { prompt: 'a kite', image: original, parameters: { seed: 7 } },
    'a red kite',
    'to be erased',
    { prompt: 'too large for a message', image: await png('large', 1600, 1600) },
  );
  await service.delete('/sessions/kite/iterations/2');
  await service.record('long', ...Array.from({ length: 102 }, (_, n) => `${n} `.repeat(2000)));
  for (let n = 0; n < 101; n++) await service.post('/sessions', { id: `spare-kite-${n}` });

  const mcp = await overHttp(service.url);
  ({ tools } = mcp);
  await mcp.close();
});
afterAll(() => service?.stop());

describe.each(EVERY_CLIENT)('a client of %s', (name, open) => {
  let mcp;
  beforeAll(async () => {
    mcp = await open(service);
  });
  afterAll(() => mcp?.close());

  const read = async (uri) => (await mcp.client.readResource({ uri })).contents[0];
  const readJson = async (uri) => JSON.parse((await read(uri)).text);
  const complete = async (template, argument, value, sessionId = undefined) => {
    const { completion } = await mcp.client.complete({
      ref: { type: 'ref/resource', uri: `${SESSIONS}/{sessionId}${template}` },
      argument: { name: argument, value },
      ...(sessionId && { context: { arguments: { sessionId } } }),
    });
    return completion;
  };

  it('gets the same tools, and their results and errors', async () => {
    expect(mcp.tools).toEqual(tools);
    const resolve = (reference) =>
      mcp.call('resolve-iteration-reference', { sessionId: 'kite', reference });
    expect((await resolve('red')).result.structuredContent.data.resolvedIndex).toBe(1);
    expect((await resolve(9)).result.isError).toBe(true);
    const pair = { sessionId: 'demo', iterationIndex1: 0, iterationIndex2: 1, images: 'preview' };
    expect((await mcp.call('compare-iterations', pair)).images).toHaveLength(2);
    await expect(mcp.call('paint')).rejects.toMatchObject({ code: -32602 });
  });

  it('gets the viewer that compare-iterations points at', async () => {
    const { _meta } = mcp.tools.find((tool) => tool.name === 'compare-iterations');
    expect(await read(_meta.ui.resourceUri)).toMatchObject({
      uri: 'ui://pentimento/compare.html',
      mimeType: 'text/html;profile=mcp-app',
      text: expect.stringMatching(/^<!doctype html>/i),
    });
  });

  it('lists every session once, in pages', async () => {
    const uris = [];
    let cursor;
    do {
      const page = await mcp.client.listResources({ cursor });
      uris.push(...page.resources.map(({ uri }) => uri));
      cursor = page.nextCursor;
    } while (cursor);
    expect(new Set(uris).size).toBe(uris.length);
    expect(uris.filter((uri) => uri.startsWith(SESSIONS))).toHaveLength(104);
    await expect(mcp.client.listResources({ cursor: '!' })).rejects.toMatchObject({ code: -32602 });
  });

  it('can read what each template makes', async () => {
    const { resourceTemplates } = await mcp.client.listResourceTemplates();
    const types = {};
    for (const template of resourceTemplates) {
      const uri = template.uriTemplate.replace('{sessionId}', 'kite').replace('{index}', '0');
      types[template.name] = (await read(uri)).mimeType;
    }
    expect(types).toEqual({
      session: 'application/json',
      iteration: 'application/json',
      preview: 'image/jpeg',
      image: 'image/png',
    });
  });

  it('follows links from a session to an iteration and its preview', async () => {
    const { iterations } = await readJson(`${SESSIONS}/kite`);
    expect(iterations.map(({ index }) => index)).toEqual([3, 1, 0]);
    const iteration = await readJson(iterations[2].uri);
    expect(iteration).toMatchObject({ prompt: 'a kite', parameters: { seed: 7 } });
    const { blob } = await read(iteration.previewUri);
    expect(blob.length).toBeLessThan(140_000);
    expect((await sharp(Buffer.from(blob, 'base64')).metadata()).width).toBeLessThanOrEqual(768);
  });

  it('reads a long session in pages that fit a chat', async () => {
    const sizes = [];
    for (let uri = `${SESSIONS}/long`; uri;) {
      const page = await readJson(uri);
      expect(JSON.stringify(page).length).toBeLessThan(140_000);
      sizes.push(page.iterations.length);
      uri = page.nextUri;
    }
    expect(sizes).toEqual([50, 50, 2]);
  });

  it('gets an original byte for byte, unless it would not fit a message', async () => {
    const { blob } = await read(`${SESSIONS}/kite/iterations/0/image`);
    expect(sha256(Buffer.from(blob, 'base64'))).toBe(sha256(original));
    await expect(read(`${SESSIONS}/kite/iterations/3/image`)).rejects.toThrow(
      `${SESSIONS}/kite/iterations/3/preview`,
    );
  });

  it.each([
    [`${SESSIONS}/nobody`, 'nobody'],
    [`${SESSIONS}/kite/iterations/99999999999`, 'out of bounds'],
    [`${SESSIONS}/kite/iterations/2`, 'erased'],
    [`${SESSIONS}/kite/iterations/1/preview`, 'image'],
    ['ui://pentimento/other.html', '{sessionId}'],
  ])('is told why there is no %s', async (uri, reason) => {
    await expect(read(uri)).rejects.toMatchObject({
      code: name.startsWith('2025') ? -32002 : -32602,
      message: expect.stringContaining(reason),
      data: { uri },
    });
  });

  it('is told what is wrong with a malformed index', async () => {
    await expect(read(`${SESSIONS}/kite/iterations/one`)).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining('index must be a whole number'),
    });
  });

  it('completes session ids, those that start with the text first', async () => {
    const { values, hasMore } = await complete('', 'sessionId', 'KI');
    expect([values[0], values[1], values.length, hasMore]).toEqual([
      'kite',
      'spare-kite-100',
      100,
      true,
    ]);
    for (const nonsense of ['%', '\0']) {
      expect((await complete('', 'sessionId', nonsense)).values).toEqual([]);
    }
  });

  it('completes only indices that can be read', async () => {
    const indices = async (rest, typed, sessionId) =>
      (await complete(`/iterations/{index}${rest}`, 'index', typed, sessionId)).values;
    expect(await indices('', '', 'kite')).toEqual(['0', '1', '3']);
    expect(await indices('/preview', '', 'kite')).toEqual(['0', '3']);
    expect(await indices('', '10', 'long')).toEqual(['10', '100', '101']);
    expect(await indices('', '', undefined)).toEqual([]);
  });
});

it('answers both revisions in one stdio process, as a client that probes first needs', async () => {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const clientInfo = { name: 'test', version: '1' };
  const requests = [
    { id: 0, method: 'server/discover', params: { _meta } },
    {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
    },
  ];
  const { child, ended } = launch(['mcp'], service.library.env);
  child.stdin.end(requests.map((r) => `${JSON.stringify({ jsonrpc: '2.0', ...r })}\n`).join(''));
  const answers = (await ended).stdout.trim().split('\n');
  expect(answers.map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id)).toMatchObject([
    { result: { supportedVersions: ['2026-07-28'] } },
    { result: { protocolVersion: '2025-06-18' } },
  ]);
});
