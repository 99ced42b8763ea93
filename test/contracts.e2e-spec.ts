import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { breaches } from './support/contracts.js';
import { overHttp, overStdio } from './support/mcp.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

const ROUTES = { 'compare-iterations': 'compare', 'resolve-iteration-reference': 'resolve' };

let service, http, stdio, images, recorded;

beforeAll(async () => {
  service = await startService();
  [http, stdio] = await Promise.all([overHttp(service.url), overStdio(service.library.env)]);
  images = await Promise.all([png(1, 64, 48), png(2, 96, 48), png(3, 64, 48)]);
  recorded = await service.record(
    'art',
    {
      prompt: 'sunset over mountains, 4k',
      image: images[0],
      parameters: { seed: 1, steps: 20, old: true },
    },
    {
      prompt: 'sunset over the ocean, oil painting, 4k',
      image: images[1],
      parameters: { seed: 1, steps: 30, lora: 'ink' },
    },
    { prompt: 'the first snow, latest fashion', image: images[2] },
    'a red kite',
  );
  await service.post('/sessions', { id: 'empty' });
});

afterAll(async () => {
  await Promise.all([http?.close(), stdio?.close()]);
  await service?.stop();
});

/** Calls a tool on REST and on both MCP transports, and gives the one reply that all must agree on. */
async function everywhere(tool, input) {
  const { sessionId, ...query } = input;
  const rest = await service.get(`/sessions/${sessionId}/${ROUTES[tool]}`, query);
  expect(breaches(tool, rest.body)).toEqual([]);
  for (const mcp of [http, stdio]) {
    const { body, result } = await mcp.call(tool, input);
    expect(body).toEqual(rest.body);
    expect(result.isError ?? false).toBe(rest.body.status === 'error');
    if (result.isError) expect(result.structuredContent).toBeUndefined();
  }
  return rest;
}

const compare = (iterationIndex1, iterationIndex2, sessionId = 'art') =>
  everywhere('compare-iterations', { sessionId, iterationIndex1, iterationIndex2 });
const resolve = (reference, sessionId = 'art') =>
  everywhere('resolve-iteration-reference', { sessionId, reference });

describe('compare-iterations', () => {
  it('returns both iterations with their original images', async () => {
    const { data } = await compare(0, 1);
    for (const [side, iteration] of [data.iteration1, data.iteration2].entries()) {
      const { index, prompt, dimensions, parameters, timestamp } = recorded[side];
      const image = images[side].toString('base64');
      expect(iteration).toMatchObject({ index, prompt, dimensions, parameters, timestamp, image });
    }
  });

  it('names each change from the first to the second', async () => {
    const { differences } = (await compare(0, 1)).data;
    expect(differences).toMatchObject({
      promptChanged: true,
      promptDiff: { added: ['oil painting'], removed: [], modified: ['mountains → the ocean'] },
      dimensionsChanged: true,
      dimensionsDetail: { width: { from: 64, to: 96 }, height: { from: 48, to: 48 } },
      parametersChanged: true,
    });
    expect(differences.parametersDetail).toEqual({
      steps: { from: 20, to: 30 },
      old: { from: true, to: null },
      lora: { from: null, to: 'ink' },
    });
  });

  it('follows the order of its arguments', async () => {
    const { differences } = (await compare(1, 0)).data;
    expect(differences.promptDiff.removed).toEqual(['oil painting']);
    expect(differences.dimensionsDetail.width).toEqual({ from: 96, to: 64 });
  });

  it('gives an empty image for an iteration that has none', async () => {
    expect((await compare(2, 3)).data.iteration2.image).toBe('');
  });

  it.each([
    [0, 1, 'nowhere', 404, 'SESSION_NOT_FOUND'],
    [0, 1, '.hidden', 400, 'VALIDATION_FAILED'],
    [4, 0, 'art', 404, 'INDEX_OUT_OF_BOUNDS'],
    [0, -1, 'art', 404, 'INDEX_OUT_OF_BOUNDS'],
    [0, 2 ** 40, 'art', 404, 'INDEX_OUT_OF_BOUNDS'],
    [0, 1, 'empty', 404, 'INDEX_OUT_OF_BOUNDS'],
    [1, 1, 'art', 400, 'SAME_ITERATION'],
    [0, 1.5, 'art', 400, 'VALIDATION_FAILED'],
    ['one', 1, 'art', 400, 'VALIDATION_FAILED'],
  ])('refuses %j and %j of %s', async (first, second, sessionId, status, code) => {
    expect(await compare(first, second, sessionId)).toMatchObject({ status, body: { code } });
  });
});

describe('resolve-iteration-reference', () => {
  it.each([
    [3, 3, 'index'],
    ['0', 0, 'index'],
    ['latest', 3, 'keyword'],
    ['first', 0, 'keyword'],
  ])('resolves %j with no matchInfo', async (reference, resolvedIndex, referenceType) => {
    const { data } = await resolve(reference);
    const { index, prompt, dimensions, timestamp } = recorded[resolvedIndex];
    expect(data).toMatchObject({
      resolvedIndex,
      referenceType,
      iteration: { index, prompt, dimensions, timestamp },
    });
    expect(data.iteration).not.toHaveProperty('matchInfo');
  });

  it('matches whole words exactly', async () => {
    expect((await resolve('ocean')).data).toMatchObject({
      resolvedIndex: 1,
      referenceType: 'substring',
      iteration: { matchInfo: { matchType: 'exact', matchScore: 1 } },
    });
  });

  it('matches a near word fuzzily, with a score below 1', async () => {
    const { resolvedIndex, iteration } = (await resolve('mountain')).data;
    expect([resolvedIndex, iteration.matchInfo.matchType]).toEqual([0, 'fuzzy']);
    expect(iteration.matchInfo.matchScore).toBeGreaterThan(0);
    expect(iteration.matchInfo.matchScore).toBeLessThan(1);
  });

  it.each([
    ['latest', 'nowhere', 404, 'SESSION_NOT_FOUND'],
    [4, 'art', 404, 'INDEX_OUT_OF_BOUNDS'],
    [-1, 'art', 404, 'INDEX_OUT_OF_BOUNDS'],
    ['giraffe', 'art', 404, 'NO_MATCH'],
    ['newest', 'art', 400, 'INVALID_KEYWORD'],
    ['latest', 'empty', 404, 'EMPTY_SESSION'],
    ['', 'art', 400, 'VALIDATION_FAILED'],
    ['a\0b', 'art', 400, 'VALIDATION_FAILED'],
    ['猫'.repeat(1001), 'art', 400, 'VALIDATION_FAILED'],
  ])('refuses case %#', async (reference, sessionId, status, code) => {
    expect(await resolve(reference, sessionId)).toMatchObject({ status, body: { code } });
  });
});

it('changes nothing that is stored', async () => {
  const snapshot = async () => [
    (await service.get('/sessions')).body,
    (await service.get('/sessions/art/iterations')).body,
  ];
  const before = await snapshot();
  await Promise.all([
    compare(0, 2),
    compare(0, 1, 'nowhere'),
    resolve('sunset'),
    resolve(0, 'nowhere'),
  ]);
  expect(await snapshot()).toEqual(before);
});
