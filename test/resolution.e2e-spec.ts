import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { newLibrary, SERVER_URL } from './support/library.js';
import { spawnService, startService } from './support/service.js';

let service;

const resolve = (sessionId, reference, more = {}) =>
  service.get(`/sessions/${sessionId}/resolve`, { reference, ...more });
const indexOf = async (...call) => {
  const { body } = await resolve(...call);
  return body.data?.resolvedIndex ?? body.code;
};

beforeAll(async () => {
  service = await startService();
  await service.record(
    'art',
    'sunset over mountains',
    'a house in 1984, first light',
    '3d render of a red car',
    'delicate lace, the latest fashion',
    'castle, (fog:1.2), 100% 🦊',
    { prompt: '海边的灯塔, céu azul', parentIndex: 2 },
  );
  await service.put('/sessions/art/labels/client-pick', { iterationIndex: 1 });
});

afterAll(() => service.stop());

describe('resolving a reference', () => {
  it.each([
    ['3', 3, 'index'],
    ['#3', 3, 'index'],
    ['iteration 3', 3, 'index'],
    ['Iteração 3', 3, 'index'],
    ['latest', 5, 'keyword'],
    [' FIRST ', 0, 'keyword'],
    ['the first one', 0, 'keyword'],
    ['latest~2', 3, 'keyword'],
    ['@current', 5, 'keyword'],
    ['@previous', 2, 'keyword'],
    ['@client-pick', 1, 'keyword'],
  ])('takes %j for iteration %i', async (reference, index, referenceType) => {
    expect((await resolve('art', reference)).data).toEqual({
      resolvedIndex: index,
      referenceType,
      iteration: {
        index,
        prompt: expect.any(String),
        dimensions: { width: 64, height: 64 },
        timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      },
      ambiguous: false,
      alternatives: [],
      understood: expect.stringMatching(/^Read as .+\.$/),
    });
  });

  it.each([
    ['sunset', 0, 'exact', 1],
    ['3d render', 2, 'exact', 1],
    ['"1984"', 1, 'exact', 1],
    ['"first"', 1, 'exact', 1],
    ['"latest"', 3, 'exact', 1],
    ['fog', 4, 'exact', 1],
    ['%', 4, 'exact', 1],
    ['(', 4, 'exact', 1],
    ['🦊', 4, 'exact', 1],
    ['1.2', 4, 'exact', 1],
    ['CEU', 5, 'exact', 1],
    ['灯塔', 5, 'exact', 1],
    ['the one with the castle', 4, 'fuzzy', 0.95],
    ['有灯塔的那张', 5, 'fuzzy', 0.95],
    ['mountain', 0, 'fuzzy', 0.9],
    ['mountains sunset', 0, 'fuzzy', 0.85],
    ['mount', 0, 'fuzzy', 0.7],
    ['csatle', 4, 'fuzzy', 0.65],
  ])('finds %j in prompt %i', async (reference, index, matchType, matchScore) => {
    expect((await resolve('art', reference)).data).toMatchObject({
      resolvedIndex: index,
      referenceType: 'substring',
      iteration: { index, matchInfo: { matchType, matchScore } },
      ambiguous: false,
    });
  });

  it.each([
    ['6', 404, 'INDEX_OUT_OF_BOUNDS', 'iterations 0 to 5'],
    ['-1', 404, 'INDEX_OUT_OF_BOUNDS', 'iterations 0 to 5'],
    ['99999999999999999999', 404, 'INDEX_OUT_OF_BOUNDS', 'iterations 0 to 5'],
    ['latest~6', 404, 'INDEX_OUT_OF_BOUNDS', 'latest~6'],
    ['1.5', 400, 'VALIDATION_FAILED', 'whole number'],
    [' ', 400, 'VALIDATION_FAILED', 'empty'],
    ['a\0b', 400, 'VALIDATION_FAILED', 'NUL'],
    ['x'.repeat(1001), 400, 'VALIDATION_FAILED', '1,000'],
    ['last', 400, 'INVALID_KEYWORD', "'latest'"],
    ['@final', 400, 'INVALID_KEYWORD', '@client-pick'],
    ['red dragon', 404, 'NO_MATCH', '@client-pick'],
    ['horse', 404, 'NO_MATCH', 'house'],
    ['_', 404, 'NO_MATCH', "'_'"],
    ['\\', 404, 'NO_MATCH', "'\\'"],
    ['\u0301', 404, 'NO_MATCH', 'Nothing in session'],
    ['NULL {"}', 404, 'NO_MATCH', 'Nothing in session'],
  ])('refuses reference %#', async (reference, httpStatus, code, advice) => {
    const { status, body } = await resolve('art', reference);
    expect({ status, ...body }).toMatchObject({
      status: 'error',
      code,
      error: expect.stringContaining(advice),
    });
    expect(status).toBe(httpStatus);
  });

  it('offers the version that people who count from 1 mean', async () => {
    expect((await resolve('art', 'version 3')).data).toMatchObject({
      resolvedIndex: 3,
      referenceType: 'index',
      ambiguous: true,
      alternatives: [{ index: 2 }],
    });
    expect((await resolve('art', 'version 0')).data.ambiguous).toBe(false);
  });

  it('finds the middle of a word, but never with confidence', async () => {
    expect((await resolve('art', 'cat')).data).toMatchObject({
      resolvedIndex: 3,
      ambiguous: true,
      iteration: { matchInfo: { matchType: 'fuzzy', matchScore: 0.4 } },
    });
  });

  it('gives the newest of a tie, then other prompts before repeats', async () => {
    await service.record(
      'ties',
      'fog at dawn',
      'fog at noon',
      'clear sky',
      ...Array(20).fill('fog at night'),
    );
    const { data } = await resolve('ties', 'fog');
    expect(data).toMatchObject({ resolvedIndex: 22, ambiguous: true });
    expect(data.alternatives.map(({ index }) => index)).toEqual([1, 0, 21, 20, 19]);
    expect(data.alternatives[0]).toMatchObject({ index: 1, prompt: 'fog at noon', matchScore: 1 });
    expect(await indexOf('ties', 'fog', { exclude: 22 })).toBe(21);
    expect(await indexOf('ties', 'dawn', { exclude: 0 })).toBe('NO_MATCH');
    expect(await indexOf('ties', 'latest', { exclude: 22 })).toBe(22);
    expect(await indexOf('ties', 'the one without fog')).toBe(2);
  });

  it('counts among the matches, and doubts an ordinal that could describe', async () => {
    await service.record('counted', 'a tower', 'towers in fog', 'a tower in fog', 'fog');
    expect((await resolve('counted', 'the first one with fog')).data).toMatchObject({
      resolvedIndex: 1,
      referenceType: 'substring',
      iteration: { index: 1, prompt: 'towers in fog', matchInfo: { matchType: 'fuzzy' } },
      ambiguous: false,
    });
    expect((await resolve('counted', 'the second tower')).data).toMatchObject({
      resolvedIndex: 1,
      ambiguous: false,
    });
    await service.record('counted', 'a second moon');
    expect((await resolve('counted', 'the second tower')).data.ambiguous).toBe(true);
    expect(await indexOf('counted', 'the first one with fog', { exclude: 1 })).toBe(2);
  });

  describe('beside another', () => {
    beforeAll(async () => {
      const prompts = ['a castle', 'a castle, fog', 'fog, dragon', 'erased', 'a dragon', 'a beach'];
      await service.record('beside', ...prompts, 'a beach after the rain', 'a storm, 灯塔');
      await service.delete('/sessions/beside/iterations/3');
    });

    it.each([
      ['the one before the latest', 6],
      ['the one before last', 6],
      ['show me the one right after the first', 1],
      ['two before #5', 2],
      ['the one that came after iteration 2', 4],
      ['the one before @current', 6],
      ['the one before the dragon', 1],
      ['the version before the one with the dragon', 1],
      ['the one after the fog', 4],
      ['the one before the second dragon one', 2],
      ['before I added the dragon', 1],
      ['after we added fog', 1],
      ['right after we added fog', 2],
      ['before I removed the fog', 2],
      ['antes do dragon', 1],
      ['灯塔之前的那张', 6],
      ['灯塔の前のやつ', 6],
      ['the one after the rain', 6],
      ['the one from before with the dragon', 4],
      ['the one before the first', 'INDEX_OUT_OF_BOUNDS'],
      ['the one after the storm', 'INDEX_OUT_OF_BOUNDS'],
      ['the one before the ship', 'NO_MATCH'],
      ['the calm before the storm', 'NO_MATCH'],
      ['the one before that', 'INVALID_KEYWORD'],
    ])('%j is %j', async (reference, expected) => {
      expect(await indexOf('beside', reference)).toBe(expected);
    });

    it('is doubted when nothing says that it speaks of an iteration', async () => {
      const isAmbiguous = async (text) => (await resolve('beside', text)).data.ambiguous;
      expect([await isAmbiguous('after fog'), await isAmbiguous('the one after fog')]).toEqual([
        true,
        false,
      ]);
    });
  });

  it('tells a missing session from an empty one, and sees no other session', async () => {
    await service.post('/sessions', { id: 'empty' });
    await service.record('other', 'a boat');
    expect(await indexOf('missing', 'latest')).toBe('SESSION_NOT_FOUND');
    for (const reference of ['0', 'first', 'latest', '@current', 'sunset']) {
      expect(await indexOf('empty', reference)).toBe('EMPTY_SESSION');
    }
    expect((await resolve('other', 'castle')).body.details).toEqual({
      nearestWords: [],
      labels: [],
      candidates: [{ index: 0, timestamp: expect.any(String), rating: 0, words: ['boat'] }],
    });
    expect(await indexOf('other', '@previous')).toBe('INDEX_OUT_OF_BOUNDS');
  });

  it('follows a rollback', async () => {
    await service.record('rolled', 'one', 'two', 'three');
    await service.post('/sessions/rolled/rollback', { iterationIndex: 1 });
    expect(
      await Promise.all(['@current', '@previous', 'latest'].map((name) => indexOf('rolled', name))),
    ).toEqual([1, 0, 2]);
  });

  it('passes over erased iterations and forgets their words', async () => {
    await service.record('erased', 'fog, harbour', 'fog, boat', 'fog, tower', 'fog, zeppelin');
    await service.delete('/sessions/erased/iterations/3');
    await service.delete('/sessions/erased/iterations/0');
    expect(await indexOf('erased', 'latest')).toBe(2);
    expect(await indexOf('erased', 'latest~1')).toBe(1);
    expect(await indexOf('erased', 'latest~2')).toBe('INDEX_OUT_OF_BOUNDS');
    expect(await indexOf('erased', '3')).toBe('ITERATION_ERASED');
    expect(await indexOf('erased', 'first')).toBe('ITERATION_ERASED');
    expect((await resolve('erased', 'fog')).data).toMatchObject({
      resolvedIndex: 2,
      alternatives: [{ index: 1 }],
    });
    expect((await resolve('erased', 'zepelin')).body).toMatchObject({
      code: 'NO_MATCH',
      details: { nearestWords: [] },
    });

    await service.record('erased', 'fog, zeppelin');
    expect(await indexOf('erased', 'zepelin')).toBe(4);
    expect((await resolve('erased', 'fog')).data.alternatives.map(({ index }) => index)).toEqual([
      2, 1,
    ]);
  });

  it('starts afresh when a session id is used again', async () => {
    await service.record('again', 'a walrus');
    expect(await indexOf('again', 'walrus')).toBe(0);
    await service.delete('/sessions/again');
    expect(await indexOf('again', 'walrus')).toBe('SESSION_NOT_FOUND');
    await service.record('again', 'a penguin');
    expect(await indexOf('again', 'penguin')).toBe(0);
    expect(await indexOf('again', 'walrus')).toBe('NO_MATCH');
  });

  it('indexes prompts and words of the largest size', async () => {
    const random = (unit, length) =>
      fc.sample(fc.string({ unit, minLength: length, maxLength: length }), {
        seed: 1,
        numRuns: 1,
      })[0];
    const letters = fc.constantFrom(...'abcdefghijklmnopqrstuvwxyz');
    const word = random(letters, 32_000);
    const words = random(letters, 28_000).match(/.{7}/g).join(' ');
    const unspaced = random(
      fc.integer({ min: 0x4e00, max: 0x9fa5 }).map((code) => String.fromCodePoint(code)),
      32_000,
    );
    await service.record('large', word, words, unspaced, '');
    expect(await indexOf('large', word.slice(5000, 6000))).toBe(0);
    expect(await indexOf('large', `"${words.slice(5003, 6000)}"`)).toBe(1);
    expect(await indexOf('large', unspaced.slice(5000, 6000))).toBe(2);
  });

  it('resolves any quoted substring of a prompt', async () => {
    const prompts = [
      'Portrait of an old sailor, (weathered:1.3), <lora:ink_v2:0.6> --ar 16:9',
      'um pôr-do-sol à beira-mar, NÃO há névoa',
      '一只黑色的猫坐在窗台上，スポーツカーが見える',
      '{"style": "50% b&w\\film", "mood": "👩‍🚀 calm"}\nΟΔΥΣΣΕΥΣ ﬁn',
      ...fc.sample(fc.string({ minLength: 20, maxLength: 60 }), { seed: 2, numRuns: 4 }),
    ];
    await service.record('quoted', ...prompts);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...prompts),
        fc.nat(),
        fc.nat(24),
        async (prompt, from, length) => {
          const characters = Array.from(prompt);
          const part = characters
            .slice(from % characters.length)
            .slice(0, length + 1)
            .join('');
          fc.pre(/[^\s\u200d]/.test(part));
          expect((await resolve('quoted', `"${part}"`)).data?.referenceType).toBe('substring');
        },
      ),
      { seed: 7, numRuns: 200 },
    );
  });

  it('answers the example in its own documentation', async () => {
    const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
    const { parameters } = paths['/api/v1/sessions/{sessionId}/resolve'].get;
    const example = (name) =>
      parameters.find((parameter) => parameter.name === name).schema.example;
    expect(
      (await resolve(example('sessionId'), example('reference'))).data.iteration.prompt,
    ).toContain('sailboat');
  });
});

describe('the stored index', () => {
  it(SERVER_URL ? 'is shared by replicas' : 'outlasts a crash', async () => {
    const library = await newLibrary({ demo: true });
    const writer = await spawnService({ library });
    let reader = SERVER_URL && (await startService({ library }));
    try {
      await writer.record('shared', 'a walrus', 'a penguin');
      await writer.stop('SIGKILL');
      reader ||= await startService({ library });
      const { data } = await reader.get('/sessions/shared/resolve', { reference: 'walrsu' });
      expect(data.resolvedIndex).toBe(0);
    } finally {
      await writer.stop();
      await reader?.stop();
      await library.remove();
    }
  });
});
