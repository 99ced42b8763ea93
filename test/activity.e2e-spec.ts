import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { activityClient, idOf } from './activity.fixture.js';
import { generated } from './import.fixture.js';
import { SERVER_URL } from './support/library.js';
import { aService } from './support/per-test.js';
import { form, startService } from './support/service.js';

let service;
beforeAll(async () => {
  service = await startService();
});
afterAll(() => service.stop());

const { activity, newest, undo, read, change, remove, label } = activityClient(() => service);

it('starts empty, and then says what each write did', async () => {
  expect(await activity()).toEqual([]);
  await service.post('/sessions', { id: 'told', name: 'Grey {iterations}' });
  await service.record('told', 'a heron', 'a tram');
  await change('told/iterations', { indices: [0, 1], rating: 5 });
  await label('told', 1);
  const undone = await undo(await remove('told/iterations/0'));
  await undo(undone.data.id);

  const actions = await activity({ sessionId: 'told' });
  const name = '“Grey {iterations}”';
  expect(actions.map(({ kind, summary }) => [kind, summary]).reverse()).toEqual([
    ['create-session', `Made the session ${name}`],
    ['record', `Recorded iteration 0 in ${name}`],
    ['record', `Recorded iteration 1 in ${name}`],
    ['rate', `Gave 5 stars to 2 iterations of ${name}`],
    ['label', `Labelled iteration 1 of ${name}: “final”`],
    ['erase', `Erased iteration 0 of ${name}`],
    ['undo', `Undid: Erased iteration 0 of ${name}`],
    ['undo', `Redid: Erased iteration 0 of ${name}`],
  ]);
  expect(actions.slice(0, 3).map(({ undoneBy }) => undoneBy)).toEqual([null, actions[0].id, null]);
  const first = (await service.get('/activity', { limit: 5 })).data;
  expect([...first.items, ...(await activity({ cursor: first.nextCursor }))]).toEqual(actions);
  expect(await activity({ after: actions[2].id })).toEqual([actions[1], actions[0]]);
  expect(await activity({ sessionId: 'demo' })).toEqual([]);
});

it('makes one action of the requests of a run, which stop once it is undone', async () => {
  const headers = { 'pentimento-run': randomUUID() };
  const send = async (id, prompt) =>
    service.post(
      `/sessions/${id}/imports`,
      form({ files: [await generated(prompt), 'a.png'] }),
      headers,
    );
  const { id: before } = await newest();
  const first = idOf(await send('run-a', 'a heron'));
  const second = idOf(await send('run-b', 'a tram'));
  expect(await activity({ after: before })).toMatchObject([
    {
      id: second,
      sessionIds: ['run-a', 'run-b'],
      summary: 'Imported 2 iterations into 2 sessions',
    },
  ]);

  await undo(first);
  expect((await send('run-a', 'an otter')).body.code).toBe('CONFLICT');
  expect([await read('run-a'), await read('run-b')]).toEqual([undefined, undefined]);
  expect((await service.post('/sessions', {}, { 'pentimento-run': 'mine' })).status).toBe(400);
});

describe('a reader that waits', () => {
  /** Less than the wait, so that a reader which is not woken fails. */
  const WOKEN_WITHIN_MS = 50_000;
  let stopping;
  beforeAll(async () => (stopping = await startService()));
  afterAll(() => stopping?.stop());

  it(
    'is answered once there is an action',
    async () => {
      const { id: after } = await newest();
      const waiting = activity({ after, wait: 60, sessionId: 'awaited' });
      await service.record('other', 'a heron');
      await service.record('awaited', 'a tram');
      expect(await waiting).toMatchObject([{ sessionIds: ['awaited'] }]);
      expect((await service.get('/activity', { wait: 1 })).status).toBe(400);
    },
    WOKEN_WITHIN_MS,
  );

  it(
    'is answered once the service stops',
    async () => {
      const last = stopping.get('/activity', { after: 0, wait: 60 });
      expect((await stopping.get('/activity', { after: 0, wait: 1 })).data.items).toEqual([]);
      await stopping.stop();
      expect((await last).data.items).toEqual([]);
    },
    WOKEN_WITHIN_MS,
  );
});

it('is followed without a gap while many write at once, on two replicas if there is a server', async () => {
  const other = SERVER_URL ? await aService({ library: { env: service.library.env } }) : service;
  let { id: after } = await newest();
  const writers = Array.from({ length: 12 }, async (_, writer) => {
    const ids = [];
    for (let turn = 0; turn < 10; turn++) {
      ids.push(idOf(await [service, other][writer % 2].post('/sessions', {})));
    }
    return ids;
  });
  let written;
  const done = Promise.all(writers).then((ids) => (written = ids.flat().sort((a, b) => a - b)));
  const seen = [];
  while (!written || after < written.at(-1)) {
    seen.push(...(await other.get('/activity', { after })).data.items.map(({ id }) => id));
    after = seen.at(-1) ?? after;
  }
  expect(seen).toEqual(await done);
  for (const id of seen) await undo(id);
});
