import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { activityClient, idOf } from './activity.fixture.js';
import { iterationsOf } from './import.fixture.js';
import { overHttp, overStdio } from './support/mcp.js';
import { aService } from './support/per-test.js';
import { restClient, startService } from './support/service.js';

let service;
beforeAll(async () => {
  service = await startService();
});
afterAll(() => service.stop());

const { activity, newest, undo, read, change, remove, label, move } = activityClient(() => service);
async function expectConflict(id, later) {
  const before = await newest();
  const { status, body } = await undo(id);
  expect([status, body.code, body.details]).toEqual([409, 'CONFLICT', { actionId: later }]);
  expect(body.error).toContain(String(later));
  expect(await newest()).toEqual(before);
}

describe('an undo', () => {
  it('is refused while a later action on the same thing stands, and names it', async () => {
    await service.record('clash', 'a heron', 'a tram', 'an otter');
    const [recorded, , made] = (await activity({ sessionId: 'clash' })).map(({ id }) => id);
    const three = await change('clash/iterations/2', { rating: 3 });
    const five = await change('clash/iterations/2', { rating: 5 });
    await expectConflict(three, five);
    await expectConflict(recorded, five);
    await expectConflict(made, five);

    const undone = (await undo(five)).data.id;
    await expectConflict(five, undone);
    const redone = (await undo(undone)).data.id;
    await expectConflict(three, redone);

    const labelled = await label('clash', 0);
    const erased = await remove('clash/iterations/0');
    await expectConflict(labelled, erased);
    await expectConflict(erased, await label('clash', 1));

    const renamed = await change('clash', { name: 'Clash' });
    const deleted = await remove('clash');
    await expectConflict(renamed, deleted);
    await expectConflict(redone, deleted);
    await expectConflict(deleted, idOf(await service.post('/sessions', { id: 'clash' })));
  });

  it('leaves later work on other things as it is', async () => {
    await service.record('apart', 'a heron', 'a tram');
    const { id: recorded } = await newest();
    const rated = await change('apart/iterations/0', { rating: 5 });
    await change('apart/iterations/0', { note: 'the sky' });
    await service.record('apart', 'an otter');
    await undo(rated);
    await undo(recorded);
    expect(await iterationsOf(service, 'apart')).toMatchObject([
      { index: 0, rating: 0, note: 'the sky' },
      { index: 2 },
    ]);
    expect(await read('apart')).toMatchObject({
      currentIndex: 2,
      iterationCount: 3,
      erasedCount: 1,
    });

    const rolledBack = idOf(await service.post('/sessions/apart/rollback', { iterationIndex: 0 }));
    await service.record('apart', 'a castle');
    await expectConflict(rolledBack, (await newest()).id);
  });

  it('makes the right iteration current, also out of order', async () => {
    await service.record('order', 'a heron', 'a tram', 'an otter');
    for (const id of [await remove('order/iterations/2'), await remove('order/iterations/1')])
      await undo(id);
    expect((await read('order')).currentIndex).toBe(2);

    const rollBack = async (id, iterationIndex) =>
      idOf(await service.post(`/sessions/${id}/rollback`, { iterationIndex }));
    await expectConflict(await rollBack('order', 2), await rollBack('order', 0));

    const headers = { 'pentimento-run': randomUUID() };
    const body = { prompt: 'a heron', dimensions: { width: 8, height: 8 } };
    const record = () => service.post('/sessions/amid/iterations', body, headers);
    await record();
    await record();
    await rollBack('amid', 0);
    const id = idOf(await record());
    const erasure = await service.post(
      '/sessions/amid/erasures',
      { indices: [0], apply: true },
      headers,
    );
    expect([erasure.status, (await undo(id)).status, await read('amid')]).toEqual([
      400,
      200,
      undefined,
    ]);
  });

  it('is refused for an unknown action, and for a read-only key', async () => {
    for (const id of [999_999, Number.MAX_SAFE_INTEGER])
      expect((await undo(id)).body.code).toBe('NOT_FOUND');
    for (const id of ['x', '1e30', -1])
      expect((await undo(id)).body.code).toBe('VALIDATION_FAILED');

    const guarded = await aService({ env: { PENTIMENTO_API_KEY: 'k'.repeat(32) } });
    const erased = idOf(await guarded.delete('/sessions/demo/iterations/4'));
    const made = await guarded.post('/keys', { name: 'reader', readOnly: true });
    const reader = restClient(guarded.url, made.data.key);
    expect((await reader.post(`/activity/${erased}/undo`)).status).toBe(403);
    expect((await reader.delete('/trash')).status).toBe(403);
    expect((await reader.get('/trash')).data.items).toMatchObject([{ id: erased, undoneBy: null }]);
  });

  it('takes a move back, whose old indices say where the iterations are', async () => {
    await service.record('from', 'a heron', 'a tram', 'an otter');
    const before = await iterationsOf(service, 'from');
    const moved = await move('from', [1], 'via');
    expect(moved.data.warnings).toEqual(["A parent stays behind in 'from': 0 (of 1)."]);
    const onward = await move('via', [0], 'far');
    const { body } = await service.get('/sessions/from/iterations/1');
    expect(body).toMatchObject({
      code: 'ITERATION_ERASED',
      details: { movedTo: { sessionId: 'far', index: 0 } },
    });
    expect(body.error).toContain("iteration 0 of session 'far'");

    await undo(idOf(onward));
    await undo(idOf(moved));
    expect(await iterationsOf(service, 'from')).toEqual(before);
    expect(await read('via')).toBeUndefined();
  });
});

it("undoes over MCP only the connection's own actions, unless it is given an id", async () => {
  const clients = await Promise.all([overStdio(service.library.env), overHttp(service.url)]);
  await service.record('agents', 'a heron', 'a tram');
  const ratings = async () => (await iterationsOf(service, 'agents')).map(({ rating }) => rating);
  for (const rating of [3, 5]) {
    for (const [iterationIndex, client] of clients.entries()) {
      await client.call('annotate-iteration', { sessionId: 'agents', iterationIndex, rating });
    }
  }
  const [stdio, http] = clients;
  await stdio.call('undo-action');
  const { data } = await stdio.call('undo-action');
  expect((await stdio.call('undo-action')).body.code).toBe('NOT_FOUND');
  expect(await ratings()).toEqual([0, 5]);
  await http.call('undo-action');
  await http.call('undo-action', { id: data.id });
  expect(await ratings()).toEqual([3, 3]);
  await Promise.all(clients.map((client) => client.close()));
});
