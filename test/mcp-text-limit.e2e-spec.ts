import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { overHttp } from './support/mcp.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

const LIMIT = 50_000;
const range = (length) => Array.from({ length }, (_, at) => at);
const words = (stem, characters) =>
  `heron ${range(characters / 4).map((at) => ` "${stem}${at}"`)}`.slice(0, characters - 1) + '.';
const settings = (stem) => Object.fromEntries(range(3000).map((at) => [`n${at}`, stem.repeat(40)]));

let service, mcp;
const long = ['a', 'b', 'c'].map((stem) => `heron ${stem} `.repeat(4000).slice(0, 31_999) + '.');

beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
  mcp = await overHttp(service.url, { query: '?images=attached' });
  await service.record(
    'usual',
    ...range(40).map((seed) => ({ prompt: words(`w${seed}x`, 3000), parameters: { seed } })),
  );
  await service.record('long', ...long);
  for (const stem of ['d', 'e', 'f']) {
    await service.record('huge', {
      prompt: words(stem, 32_000),
      parameters: { negativePrompt: words(`not${stem}`, 32_000), ...settings(stem) },
      image: await png(stem, 200, 200),
    });
  }
});
afterAll(async () => {
  await mcp?.close();
  await service?.stop();
});

async function call(name, input) {
  const reply = await mcp.call(name, input);
  const text = reply.result.content.map(({ text }) => text ?? '').join('');
  expect(text.length).toBeLessThan(LIMIT);
  return reply;
}

async function read(uri) {
  const [{ text }] = (await mcp.client.readResource({ uri })).contents;
  expect(text.length).toBeLessThan(LIMIT);
  return JSON.parse(text);
}

describe('a list that is too long for a chat', () => {
  it.each([
    ['list-iterations', { sessionId: 'usual' }, range(40)],
    ['list-iterations', { sessionId: 'usual', order: 'desc', contactSheet: true }, range(40)],
    ['search-iterations', { sessionId: 'usual', q: 'heron' }, range(40)],
    ['trace-change', { sessionId: 'usual', parameter: 'seed' }, range(40)],
    ['list-iterations', { sessionId: 'long' }, range(3)],
  ])('comes whole, in pages, from %s %j', async (name, input, indices) => {
    const items = [];
    let cursor;
    do {
      const { body, data } = await call(name, { ...input, limit: 200, cursor });
      items.push(...data.items);
      cursor = data.nextCursor;
      expect(body.more).toEqual(cursor ? expect.stringContaining('nextCursor') : undefined);
    } while (cursor);
    expect(items.map(({ index }) => index).sort((a, b) => a - b)).toEqual(indices);
    for (const { prompt } of items) expect(prompt).toMatch(/\.$/);
  });

  it('goes on past an item that is too long by itself', async () => {
    const first = await call('list-iterations', { sessionId: 'huge' });
    const next = await call('list-iterations', {
      sessionId: 'huge',
      cursor: first.data.nextCursor,
    });
    expect([...first.data.items, ...next.data.items]).toMatchObject([{ index: 0 }, { index: 1 }]);
    expect(next.body.more).toMatch(/nextCursor.+pentimento:\/\/sessions/);
  });
});

describe('a result that is too long for a chat', () => {
  const huge = { sessionId: 'huge' };

  it.each([
    ['preview-iteration', { ...huge, iterationIndex: 1 }, { index: 1 }],
    ['rollback-iteration', { ...huge, iterationIndex: 1 }, { iteration: { index: 1 } }],
    ['compare-many', { ...huge, references: [0, 1] }, { items: [{ index: 0 }, { index: 1 }] }],
    [
      'compare-many',
      { sessionId: 'usual', references: range(16) },
      { items: range(16).map((index) => ({ index })) },
    ],
    [
      'record-iteration',
      {
        sessionId: 'new',
        dimensions: { width: 8, height: 8 },
        parameters: settings('g'),
        prompt: 'g',
      },
      { index: 0, prompt: 'g', sessionCreated: true },
    ],
  ])('keeps its shape, and says that it is cut: %s (%#)', async (name, input, shape) => {
    const { body } = await call(name, input);
    expect(body).toMatchObject({ data: shape, more: expect.stringContaining('shortened') });
  });

  it.each(['attached', 'preview', 'none'])(
    "keeps a comparison's contract with %s",
    async (mode) => {
      const pair = { ...huge, iterationIndex1: 0, iterationIndex2: 1, images: mode };
      const { body, images } = await call('compare-iterations', pair);
      const rest = await service.get('/sessions/huge/compare', {
        ...{ iterationIndex1: 0, iterationIndex2: 1 },
        images: mode === 'preview' ? mode : 'none',
      });
      const side = ({ index, dimensions, timestamp, image }) => ({
        ...{ index, dimensions, timestamp, image },
        prompt: expect.stringMatching(/^heron .+…$/),
        parameters: expect.any(Object),
      });
      const list = expect.any(Array);
      expect(body.data).toMatchObject({
        iteration1: side(rest.data.iteration1),
        iteration2: side(rest.data.iteration2),
        differences: {
          promptChanged: true,
          promptDiff: { added: list, removed: list, modified: list },
          dimensionsChanged: false,
          dimensionsDetail: rest.data.differences.dimensionsDetail,
          parametersChanged: true,
          parametersDetail: expect.any(Object),
        },
      });
      expect(body.more).toContain('"full"');
      expect(images).toHaveLength(mode === 'none' ? 0 : 2);
    },
  );

  it('is whole with images full', async () => {
    const pair = { ...huge, iterationIndex1: 0, iterationIndex2: 1, images: 'full' };
    const { body } = await mcp.call('compare-iterations', pair);
    expect(body.data.iteration2.prompt).toBe(words('e', 32_000));
    expect(body.more).toBeUndefined();
  });

  it('keeps the whole prompt that a reference resolves to', async () => {
    const resolve = (reference) =>
      call('resolve-iteration-reference', { sessionId: 'long', reference });
    const { data } = await resolve('heron');
    expect(data.iteration.prompt).toBe(long[data.resolvedIndex]);
    expect(data.alternatives).toHaveLength(2);
    expect((await resolve('zeppelin')).body.code).toBe('NO_MATCH');
  });
});

it('gives all of an iteration that is too long for one resource, in parts', async () => {
  const { more } = await read('pentimento://sessions/huge/iterations/2');
  let json = '';
  for (let [uri] = /pentimento:\S+/.exec(more); uri;) {
    const { text, nextUri } = await read(uri);
    json += text;
    uri = nextUri;
  }
  expect(JSON.parse(json)).toMatchObject((await service.get('/sessions/huge/iterations/2')).data);
});

it('shortens the pages of a session resource, and skips nothing', async () => {
  await service.record('escaped', ...range(50).map((at) => `${at} ${'\u0001'.repeat(300)}`));
  const indices = [];
  for (let uri = 'pentimento://sessions/escaped'; uri;) {
    const { iterations, nextUri } = await read(uri);
    indices.push(...iterations.map(({ index }) => index));
    uri = nextUri;
  }
  expect(indices).toEqual(range(50).reverse());
});
