import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { newLibrary, SERVER_URL } from './support/library.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

let library, service, db, moves;

beforeAll(async () => {
  library = await newLibrary({ demo: true });
  service = await startService({ library });
  db = await service.provider('platform/database/database.service.js', 'Database');
  moves = await service.provider('sessions/curation/moves.service.js', 'MovesService');
  const parameters = { seed: 7, model: 'ink', sampler: 'Euler' };
  await service.record(
    'from',
    { prompt: "a keeper's lighthouse, 100% $1 \\ fog", parameters, image: await png(0) },
    { prompt: 'a lighthouse at dusk', parameters, image: await png(1) },
  );
  await service.put('/sessions/from/labels/best', { iterationIndex: 1 });
});
afterAll(async () => {
  await service?.stop();
  await library?.remove();
});

/** Does `work` in a transaction that is rolled back, and asks `meanwhile` while it is open. */
async function undone(work, meanwhile) {
  let markDone;
  const done = new Promise((resolve) => (markDone = resolve));
  const asked = done.then(meanwhile);
  const transaction = db.transaction(async () => {
    markDone(await work());
    // On the embedded engine the answers come only after the transaction.
    await (SERVER_URL ? asked : sleep(200));
    throw new Error('undone');
  });
  await expect(transaction).rejects.toThrow('undone');
  return asked;
}

const READS = [
  '/sessions?limit=1',
  '/sessions/from',
  '/sessions/to',
  '/sessions/from/iterations',
  '/sessions/from/iterations/1',
  '/sessions/from/iterations/1/image',
  '/sessions/from/resolve?reference=@best',
  '/sessions/from/resolve?reference=lighthuose at dusk',
  '/sessions/from/compare?iterationIndex1=0&iterationIndex2=1',
  '/sessions/from/trace?term=dusk',
  "/search?q=keeper's lighthouse seed:7",
  '/search?model=ink&label=best',
  '/facets?sessionId=from',
];

async function readAll() {
  const replies = await Promise.all(READS.map((path) => service.get(path)));
  return replies.map(({ status, body, bytes }, at) => [READS[at], status, body ?? bytes]);
}

it('shows no read any part of a move that has not committed', async () => {
  const before = await readAll();
  expect(before.filter(([, status]) => status !== 200).map(([path]) => path)).toEqual([
    '/sessions/to',
  ]);
  const move = () => moves.move('from', { indices: [0, 1], to: 'to' });
  expect(await undone(move, readAll)).toEqual(before);
});

it('keeps a failed read and a lone write out of the transaction', async () => {
  const rename = (id, name) => db.query('UPDATE sessions SET name = $2 WHERE id = $1', [id, name]);
  const nameOf = async (id) => (await service.get(`/sessions/${id}`)).data.name;
  await service.record('other', 'a kite');
  const others = await undone(
    () => rename('from', 'inside'),
    () =>
      Promise.allSettled([
        db.query('SELECT 1 / (key - key) FROM sessions'),
        rename('other', 'outside'),
      ]),
  );
  expect(others.map(({ reason }) => reason?.code)).toEqual(['22012', undefined]);
  expect([await nameOf('from'), await nameOf('other')]).toEqual(['from', 'outside']);
});

it('lets a transaction decode a picture that waiting requests have asked for', async () => {
  const previews = await service.provider('images/previews.service.js', 'PreviewsService');
  const decoder = await service.provider('images/decoder.service.js', 'DecoderService');
  const [{ image }] = await db.query('SELECT image FROM iterations WHERE index = 1');
  let begin;
  const others = new Promise((resolve) => (begin = resolve)).then(() =>
    Promise.all([
      previews.derived([image], 'webp 64', async () => {
        await db.query('SELECT');
        return { bytes: Buffer.of(1), mimeType: 'image/webp' };
      }),
      ...[1, 2, 3].map(() => decoder.admit([image], () => db.query('SELECT'))),
    ]),
  );
  const picture = await db.transaction(async () => {
    begin();
    await db.query('SELECT');
    return previews.forScreen(image, 64);
  });
  expect(picture.mimeType).toBe('image/webp');
  await others;
});
