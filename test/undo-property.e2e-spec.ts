import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { bare, generated } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { allItems, seeded } from './support/ledger.js';
import { sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

const SESSIONS = ['a', 'b', 'c'];
const WORDS = ['heron', 'tram', 'castle', 'otter'];

let service;
beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_DEMO: 'false' } });
});
afterAll(() => service.stop());

const liveIn = async (id) =>
  (await service.get(`/sessions/${id}/iterations`, { limit: 200 })).data?.items ?? [];

/** All that the API shows, but for the indices that are taken and the time of the last write. */
async function library() {
  const sessions = await allItems(service, '/sessions');
  const shown = {};
  for (const { id, name, currentIndex, createdAt } of sessions) {
    const iterations = [];
    for (const iteration of await liveIn(id)) {
      const image = await service.get(`/sessions/${id}/iterations/${iteration.index}/image`);
      // As text, so that the order of the keys counts.
      iterations.push([JSON.stringify(iteration), image.status, sha256(image.bytes)]);
    }
    shown[id] = { name, currentIndex, createdAt, iterations };
  }
  const found = {};
  for (const q of [...WORDS, 'rating:5']) {
    const hits = await allItems(service, '/search', { q });
    found[q] = hits.map(({ sessionId, index }) => `${sessionId} ${index}`).sort();
  }
  const sidecars = await service.query(
    `SELECT id, iteration_index, sidecars.name, md5(bytes) FROM sidecars
     JOIN sessions ON key = session_key WHERE id IS NOT NULL ORDER BY 1, 2, 3`,
  );
  const miscounted = sessions.filter(
    ({ id, iterationCount, erasedCount }) =>
      iterationCount - erasedCount !== shown[id].iterations.length,
  );
  expect(miscounted).toEqual([]);
  return { shown, found, sidecars, facets: (await service.get('/facets')).data };
}

/** Each kind of write, on random things. Some are refused, which must leave no action. */
function writes(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const picture = () => generated(`a ${pick(WORDS)}`, pick([1, 2, 3]));
  const base64 = async (image) => (await image).toString('base64');
  const archives = [];
  const sidecar = () => [Buffer.from(`a ${pick(WORDS)} at dusk`), 'bare.txt'];
  const kinds = [
    ({ path, one }) =>
      service.post(`${path}/iterations`, {
        prompt: `a ${pick(WORDS)}`,
        dimensions: { width: 8, height: 8 },
        parameters: { zeta: 1, alpha: [pick([1, 2])] },
        parentIndex: pick([undefined, one]),
      }),
    async ({ path }) =>
      service.post(`${path}/iterations`, {
        image: await base64(picture()),
        inputs: pick([undefined, [{ role: 'source', image: await base64(picture()) }]]),
      }),
    async ({ path }) => {
      const files = form({ files: [await picture(), 'one.png'] });
      files.append('files', new Blob([await bare(pick([1, 2]))]), 'bare.png');
      if (random() < 0.5) files.append('files', new Blob([sidecar()[0]]), 'bare.txt');
      return service.post(`${path}/imports?erased=${random() < 0.5}`, files);
    },
    ({ path }) => service.post(`${path}/imports`, form({ files: sidecar() })),
    async ({ path, one }) =>
      service.put(`${path}/iterations/${one}/image`, { image: await base64(picture()) }),
    ({ path }) => service.post(`${path}/rereads`, { apply: true }),
    ({ path, some }) =>
      service.patch(`${path}/iterations`, { indices: some, rating: pick([-1, 0, 5]) }),
    ({ path, one }) =>
      service.patch(`${path}/iterations/${one}`, { note: pick(['', 'the sky', 'hands']) }),
    ({ path, one, other }) =>
      service.patch(`${path}/iterations/${one}`, { parentIndex: other < one ? other : null }),
    ({ path, one }) =>
      service.put(`${path}/labels/${pick(['final', 'draft'])}`, { iterationIndex: one }),
    ({ path }) => service.delete(`${path}/labels/${pick(['final', 'draft'])}`),
    ({ path, one }) => service.post(`${path}/rollback`, { iterationIndex: one }),
    ({ path, some }) => service.post(`${path}/moves`, { indices: some, to: pick(SESSIONS) }),
    ({ path, some }) => service.post(`${path}/erasures`, { indices: some, apply: true }),
    ({ path }) => service.patch(path, { name: pick(WORDS) }),
    ({ path }) => service.delete(path),
    ({ id }) => service.post('/sessions', { id }),
    async () => {
      archives.push((await service.get('/archive')).bytes);
      return service.post('/archive?onConflict=replace', pick(archives), TAR);
    },
    async () => {
      const { items } = (await service.get('/activity', { limit: 6 })).data;
      return service.post(`/activity/${pick(items)?.id ?? 0}/undo`);
    },
  ];
  return async () => {
    const id = pick(SESSIONS);
    const indices = (await liveIn(id)).map(({ index }) => index);
    const [one = 0, other = 0] = [pick(indices), pick(indices)];
    const write = pick(indices.length < 3 ? kinds.slice(0, 3) : kinds);
    const reply = await write({ id, path: `/sessions/${id}`, one, other, some: [one, other] });
    expect(reply.status).toBeLessThan(500);
    return reply.headers.get('pentimento-action');
  };
}

async function undo(id) {
  const { body } = await service.post(`/activity/${id}/undo`);
  expect(body.error).toBeUndefined();
  return body.data.id;
}

const SEEDS = Array.from({ length: Number(process.env.TEST_UNDO_SEEDS ?? 3) }, (_, seed) => seed);

it.each(SEEDS)('undoes any actions in reverse, and does them again (seed %i)', async (seed) => {
  const write = writes(seeded(seed));
  for (let count = 0; count < 10; count++) await write();
  const began = await library();
  const actions = [];
  while (actions.length < 40) actions.push(...[(await write()) ?? []].flat());
  const ended = await library();
  expect(ended).not.toEqual(began);

  const undos = [];
  for (const id of actions.toReversed()) undos.push(await undo(id));
  expect(await library()).toEqual(began);

  for (const id of undos.toReversed()) await undo(id);
  expect(await library()).toEqual(ended);

  const clean = { missing: 0, corrupt: 0, orphaned: 0 };
  expect((await service.get('/verification')).data.counts).toMatchObject(clean);
  await service.delete('/trash');
  expect((await service.get('/trash')).data).toMatchObject({ items: [], bytes: 0 });
  expect((await service.get('/verification')).data.counts).toMatchObject(clean);
  expect(await library()).toEqual(ended);
});
