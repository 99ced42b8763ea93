import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { iterationsOf } from './import.fixture.js';
import { run } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { png } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service;
beforeAll(async () => (service = await startService()));
afterAll(() => service?.stop());

const column = async (id, field) => (await iterationsOf(service, id)).map((item) => item[field]);
const command = (...args) => run(args, { PENTIMENTO_URL: service.url });

describe('ratings, notes and parents', () => {
  it('are set on one iteration, each leaving the others as they are', async () => {
    await service.record('one', 'a', 'b', 'c');
    const path = '/sessions/one/iterations/2';
    await service.patch(path, { rating: 4, note: '<b>warm</b> 空' });
    expect((await service.patch(path, { parentIndex: 0 })).data).toMatchObject({
      rating: 4,
      note: '<b>warm</b> 空',
      parentIndex: 0,
      parentBy: 'given',
    });
    expect((await service.patch(path, { parentIndex: null, note: '' })).data).toMatchObject({
      rating: 4,
      note: null,
      parentIndex: null,
      parentBy: 'given',
    });
  });

  it.each([
    [{ indices: [0, 9], rating: 1 }, 'INDEX_OUT_OF_BOUNDS'],
    [{ indices: [0, 1], rating: 1 }, 'ITERATION_ERASED'],
    [{ indices: [3], rating: 1, parentIndex: 1 }, 'ITERATION_ERASED'],
    [{ indices: [3, 2], rating: 1, parentIndex: 2 }, 'VALIDATION_FAILED'],
    [{ indices: [0], parentIndex: 3 }, 'VALIDATION_FAILED'],
    [{ indices: [3], parentIndex: 2 ** 40 }, 'INDEX_OUT_OF_BOUNDS'],
    [{ indices: [0], rating: 6 }, 'VALIDATION_FAILED'],
    [{ indices: [0], note: 'x'.repeat(4001) }, 'VALIDATION_FAILED'],
    [{ indices: [], rating: 1 }, 'VALIDATION_FAILED'],
    [{ indices: [0] }, 'VALIDATION_FAILED'],
  ])('refuse bad request %# and change nothing', async (body, code) => {
    if ((await iterationsOf(service, 'bad')).length === 0) {
      await service.record('bad', 'a', 'b', 'c', 'd');
      await service.delete('/sessions/bad/iterations/1');
    }
    const before = await iterationsOf(service, 'bad');
    expect((await service.patch('/sessions/bad/iterations', body)).body.code).toBe(code);
    expect(await iterationsOf(service, 'bad')).toEqual(before);
  });

  it('are set by an agent, which may not write on a reference that fits several', async () => {
    await service.record('agent', 'a red fox', 'a red barn', 'a blue jay');
    const mcp = await overHttp(service.url);
    const annotate = (input) =>
      mcp.client.callTool({
        name: 'annotate-iteration',
        arguments: { sessionId: 'agent', ...input },
      });
    await annotate({ reference: 'jay', rating: '5', parentIndex: 'null' });
    await annotate({ indices: '[0]', rating: -1 });
    expect((await annotate({ reference: 'red', rating: 3 })).isError).toBe(true);
    await mcp.close();
    expect(await column('agent', 'rating')).toEqual([-1, 0, 5]);
    expect(await column('agent', 'parentIndex')).toEqual([null, 0, null]);
  });
});

describe('erasing many', () => {
  it('shows the rejected, and erases them only when told to', async () => {
    const images = await Promise.all([1, 2, 3, 4].map((seed) => png(`cull ${seed}`)));
    await service.record('cull', ...images.map((image, at) => ({ image, prompt: `take ${at}` })));
    await service.patch('/sessions/cull/iterations', { indices: [1, 2], rating: -1 });
    const shown = await service.post('/sessions/cull/erasures', { rejected: true });
    expect(shown.data.items.map(({ prompt }) => prompt)).toEqual(['take 1', 'take 2']);
    expect(await column('cull', 'index')).toEqual([0, 1, 2, 3]);

    const done = await service.post('/sessions/cull/erasures', { rejected: true, apply: true });
    expect(done.data).toMatchObject({ items: shown.data.items, session: { erasedCount: 2 } });
    expect(await column('cull', 'change')).toEqual([
      'first iteration',
      expect.stringMatching(/^since iteration 0/),
    ]);
    expect((await service.get('/verification')).data.counts).toMatchObject({
      orphaned: 0,
      missing: 0,
    });
  });

  it.each([{}, { indices: [0], rejected: true }, { indices: [0, 7] }])(
    'refuses %j',
    async (body) => {
      await service.record('keep', 'a');
      const { status } = await service.post('/sessions/keep/erasures', { ...body, apply: true });
      expect([status < 300, (await column('keep', 'index'))[0]]).toEqual([false, 0]);
    },
  );
});

describe('moving', () => {
  it('takes along parents, verdicts, labels, inputs, sidecars and pictures', async () => {
    const [first, mask] = [await png('moved'), await png('mask')];
    await service.post(
      '/sessions/from/iterations',
      form({ image: [first, 'a.png'], sidecars: [Buffer.from('a harbour'), 'a.txt'] }),
    );
    const inputs = [
      { role: 'source', index: 0 },
      { role: 'mask', image: mask.toString('base64') },
    ];
    await service.record('from', 'stays', 'a quay', {
      prompt: 'add gulls',
      operation: 'edit',
      inputs,
    });
    await service.patch('/sessions/from/iterations/2', { rating: 5, note: 'this one' });
    await service.record('into', 'first there');
    for (const [id, name, iterationIndex] of [
      ['from', 'pick', 2],
      ['from', 'final', 3],
      ['into', 'final', 0],
    ]) {
      await service.put(`/sessions/${id}/labels/${name}`, { iterationIndex });
    }

    const { data } = await service.post('/sessions/from/moves', { indices: [3, 0, 2], to: 'into' });
    expect(data).toMatchObject({
      moved: [
        { from: 0, to: 1 },
        { from: 2, to: 2 },
        { from: 3, to: 3 },
      ],
      warnings: [expect.stringContaining('behind'), expect.stringContaining("'final'")],
    });
    expect(await column('from', 'prompt')).toEqual(['stays']);
    expect((await iterationsOf(service, 'into')).slice(1)).toMatchObject([
      { prompt: 'a harbour', parentIndex: null },
      { parentIndex: 1, rating: 5, note: 'this one', labels: ['pick'] },
      {
        parentIndex: 1,
        parentBy: 'source',
        inputs: [{ sessionId: 'into', index: 1, matchedBy: 'given' }, {}],
      },
    ]);
    expect((await service.get('/sessions/into/iterations/1/image')).bytes).toEqual(first);
    expect((await service.get('/sessions/into/iterations/3/image?input=1')).bytes).toEqual(mask);
    expect((await service.post('/sessions/into/rereads', {})).data).toMatchObject({
      examined: 1,
      items: [],
    });
    const found = await service.get('/search', { q: 'harbour' });
    // The edit holds what its parent held.
    expect(found.data.items).toMatchObject([3, 1].map((index) => ({ sessionId: 'into', index })));
  });

  it.each([
    [{ indices: [0, 9], to: 'nowhere' }, 'INDEX_OUT_OF_BOUNDS'],
    [{ indices: [0], to: 'still' }, 'VALIDATION_FAILED'],
    [{ indices: [0], to: 'no where' }, 'VALIDATION_FAILED'],
  ])('refuses %j, and makes no session', async (body, code) => {
    await service.record('still', 'a');
    expect((await service.post('/sessions/still/moves', body)).body.code).toBe(code);
    expect((await column('still', 'index'))[0]).toBe(0);
    expect((await service.get('/sessions/nowhere')).status).toBe(404);
  });

  it('keeps every column of a row, but for its place', async () => {
    const fields = { prompt: 'a kite', metadata: { job: 7 }, revisedPrompt: 'a red kite' };
    await service.record('row', { ...fields, image: await png('a kite') });
    const rowIn = (id) =>
      service.query(
        `SELECT to_jsonb(i) - 'session_key' - 'origin' AS row FROM iterations i
         WHERE session_key = (SELECT key FROM sessions WHERE id = $1)`,
        [id],
      );
    const before = await rowIn('row');
    expect(before[0].row.content_hash).not.toBeNull();
    await service.post('/sessions/row/moves', { indices: [0], to: 'same-row' });
    expect(await rowIn('same-row')).toEqual(before);
  });

  it('moves none of many when the last is erased', async () => {
    await service.record('long', ...Array.from({ length: 202 }, (_, at) => `step ${at}`));
    await service.delete('/sessions/long/iterations/201');
    const indices = [...Array(202).keys()];
    const failed = await service.post('/sessions/long/moves', { indices, to: 'longer' });
    expect([failed.body.code, (await service.get('/sessions/longer')).status]).toEqual([
      'ITERATION_ERASED',
      404,
    ]);
    await service.post('/sessions/long/moves', { indices: indices.slice(0, -1), to: 'longer' });
    expect((await service.get('/sessions/longer/iterations/200')).data.parentIndex).toBe(199);
  });

  it('says which pictures the other session had already', async () => {
    const [shared, own] = [await png('in both'), await png('in one')];
    await service.record('copy', { image: own, prompt: 'a' }, { image: shared, prompt: 'b' });
    await service.record('whole', { image: shared, prompt: 'b' });
    const { data } = await service.post('/sessions/copy/moves', { indices: [0, 1], to: 'whole' });
    expect(data.warnings).toEqual([
      "'whole' had the picture of iteration 1 already, and has it again as 2.",
    ]);
  });

  it('lets two sessions swap iterations at once', async () => {
    await Promise.all(['east', 'west'].map((id) => service.record(id, `${id} wind`)));
    const moves = [
      ['east', 'west'],
      ['west', 'east'],
    ].map(([id, to]) => service.post(`/sessions/${id}/moves`, { indices: [0], to }));
    expect((await Promise.all(moves)).map(({ body }) => body.status)).toEqual([
      'success',
      'success',
    ]);
    expect(await column('east', 'prompt')).toEqual(['west wind']);
  });
});

it('does all of it from the command line', async () => {
  await service.record('cli', 'a fox', 'a hen', 'a cow', 'a ram', 'an owl');
  expect((await command('rate', 'cli', '1..2', '-1')).stdout).toBe('#1, #2: rejected.\n');
  await command('note', 'cli', 'owl', 'for', 'the client');
  await command('reparent', 'cli', '4', 'fox');
  expect(await command('reparent', 'cli', '1,4', 'ram')).toMatchObject({
    code: 1,
    stderr: 'Iteration 3 cannot be the parent of iteration 1; choose an earlier one.\n',
  });
  expect((await command('erase', 'cli', '--rejected')).stdout).toMatch(
    /a hen\n.*a cow\n2 iterations would/,
  );
  await command('erase', 'cli', '--rejected', '--apply');
  expect((await command('move', 'cli', 'all', '--to', 'farm')).stdout).toMatch(/new session farm/);
  expect(await iterationsOf(service, 'farm')).toMatchObject([
    { prompt: 'a fox' },
    { prompt: 'a ram', parentIndex: 0 },
    { prompt: 'an owl', parentIndex: 0, parentBy: 'given', note: 'for the client' },
  ]);
});

it('finds the new current iteration when the old one is erased during the lookup', async () => {
  await service.record('racing', 'a', 'b', 'c');
  const iterations = await service.provider(
    'dist/sessions/iterations/iterations.service.js',
    'IterationsService',
  );
  const spy = jest.spyOn(iterations, 'get').mockImplementationOnce(async (session, index) => {
    spy.mockRestore();
    await service.delete(`/sessions/racing/iterations/${index}`);
    return iterations.get(session, index);
  });
  const { data } = await service.get('/sessions/racing/resolve', { reference: '@current' });
  expect(data.resolvedIndex).toBe(1);
});

it('gives an iteration the size of the picture that is attached to it', async () => {
  const guess = { prompt: 'a kite', dimensions: { width: 1024, height: 1024 } };
  await service.post('/sessions/sized/iterations', guess);
  const image = (await png('kite', 64, 48)).toString('base64');
  await service.put('/sessions/sized/iterations/0/image', { image });
  await service.post('/sessions/sized/iterations', { ...guess, image });
  expect(await column('sized', 'dimensions')).toEqual([
    { width: 64, height: 48 },
    guess.dimensions,
  ]);
});
