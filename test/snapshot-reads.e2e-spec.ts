import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { newLibrary } from './support/library.js';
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

/** Does `work` in a transaction that stays open while `meanwhile` runs outside it. */
async function uncommitted(work, meanwhile) {
  let markDone, commit;
  const done = new Promise((resolve) => (markDone = resolve));
  const mayCommit = new Promise((resolve) => (commit = resolve));
  const transaction = db.transaction(() =>
    work()
      .then(markDone)
      .then(() => mayCommit),
  );
  await Promise.race([done, transaction]);
  try {
    return await meanwhile();
  } finally {
    commit();
    await transaction;
  }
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

it('answers every read during a move, as if the move had not begun', async () => {
  const before = await readAll();
  expect(before.filter(([, status]) => status !== 200).map(([path]) => path)).toEqual([
    '/sessions/to',
  ]);
  const move = () => moves.move('from', { indices: [0, 1], to: 'to' });
  expect(await uncommitted(move, readAll)).toEqual(before);
  expect((await service.get('/sessions/to')).data.iterationCount).toBe(2);
  expect((await service.get('/sessions/from/iterations/1')).status).toBe(410);
});

it('gives such a read its values unchanged', async () => {
  const values = ["'; \\ %s $2 猫", null, ['a"b', 'c,d'], Buffer.of(0, 255), new Date(5), -3];
  const sql = `SELECT $1::text AS text, $2::int AS nothing, $3::text[] AS list, $4::bytea AS bytes,
                      $5::timestamptz AS time, $6::int % 5 AS number`;
  const [row] = await uncommitted(
    () => db.query('SELECT'),
    () => db.query(sql, values),
  );
  expect(JSON.stringify(Object.values(row))).toBe(JSON.stringify(values));
});

it('keeps a failed read and a lone write out of the transaction', async () => {
  const rename = (id, name) => db.query('UPDATE sessions SET name = $2 WHERE id = $1', [id, name]);
  const nameOf = async (id) => (await service.get(`/sessions/${id}`)).data.name;
  let others;
  await uncommitted(
    () => rename('from', 'inside'),
    async () => {
      others = Promise.allSettled([
        db.query('SELECT 1 / (key - key) FROM sessions'),
        db.query('SELECT $1::text', ['\0']),
        rename('to', 'outside'),
      ]);
      expect(await nameOf('from')).toBe('from');
    },
  );
  expect((await others).map(({ reason }) => reason?.code)).toEqual(['22012', '22021', undefined]);
  expect([await nameOf('from'), await nameOf('to')]).toEqual(['inside', 'outside']);
});
