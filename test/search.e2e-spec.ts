import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { png } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service;

const placeOf = ({ sessionId, index }) => `${sessionId}/${index}`;

async function everyPage(query) {
  const places = [];
  for (let cursor = ''; cursor !== null;) {
    const { data } = await service.get('/search', { ...query, cursor });
    places.push(...data.items.map(placeOf));
    cursor = data.nextCursor;
  }
  return places;
}

beforeAll(async () => {
  service = await startService();
  await service.delete('/sessions/demo');
  const made = (prompt, timestamp, parameters) => ({ prompt, timestamp, parameters });
  await service.record(
    'old',
    made('a cat', '1890-05-01T12:00:00Z', { model: 'SDXL', seed: 7 }),
    made('delicate lace', '2026-03-14T09:10:00Z', { model: 'flux', seed: '18446744073709551615' }),
    made('a cat in fog', '2026-03-14T09:50:00Z', { model: 'flux', seed: 7 }),
  );
  await service.record(
    'new',
    made('two cats', '2026-03-14T23:59:59.999Z', { model: 'sdxl', seed: '7' }),
    made('a cathedral', '2026-03-15T00:00:00Z', {}),
    made('black cat', '2400-01-01T00:00:00Z', { model: { name: 'sdxl' } }),
    'an erased cat',
  );
  await service.delete('/sessions/new/iterations/3');
  await service.put('/sessions/old/labels/final', { iterationIndex: 2 });
  await service.put('/sessions/new/labels/final', { iterationIndex: 1 });
});

afterAll(() => service.stop());

describe('searching', () => {
  it.each([1, 2, 4, 50])('gives the best first, then the newest, in pages of %i', async (limit) => {
    expect(await everyPage({ q: 'cat', limit })).toEqual([
      'new/2',
      'old/2',
      'old/0',
      'new/0',
      'new/1',
      'old/1',
    ]);
  });

  it('gives whole iterations, with a score only for text', async () => {
    const { data: iteration } = await service.get('/sessions/old/iterations/2');
    expect((await service.get('/search', { q: 'the one with fgo' })).data).toEqual({
      items: [
        { ...iteration, sessionId: 'old', matchInfo: { matchType: 'fuzzy', matchScore: 0.618 } },
      ],
      nextCursor: null,
      understood: "Read as an iteration with 'fgo'.",
    });
    expect((await service.get('/search', { sessionId: 'old', limit: 1 })).data.items).toEqual([
      { ...iteration, sessionId: 'old' },
    ]);
  });

  it.each([
    [{}, ['new/2', 'new/1', 'new/0', 'old/2', 'old/1', 'old/0']],
    [{ q: 'unicorn' }, []],
    [{ q: 'latest' }, []],
    [{ q: 'cats without fog', sessionId: 'old' }, ['old/0']],
    [{ sessionId: 'new' }, ['new/2', 'new/1', 'new/0']],
    [{ label: 'final' }, ['new/1', 'old/2']],
    [{ label: '@final', q: 'cat' }, ['old/2', 'new/1']],
    [{ label: 'final', sessionId: 'old' }, ['old/2']],
    [{ label: 'unused' }, []],
    [{ model: 'sdxl' }, ['new/0', 'old/0']],
    [{ seed: 7 }, ['new/0', 'old/2', 'old/0']],
    [{ seed: '18446744073709551615' }, ['old/1']],
    [{ seed: '18446744073709551614' }, []],
    [{ seed: 7, model: 'flux', q: 'cat' }, ['old/2']],
    [{ from: '2026-03-14', to: '2026-03-14' }, ['new/0', 'old/2', 'old/1']],
    [{ from: '2026-03-14T10:30:00+01:00', to: '2026-03-14T09:50:00Z' }, ['old/2']],
    [{ from: '2026-03-15' }, ['new/2', 'new/1']],
    [{ from: '2300-01-01' }, ['new/2']],
    [{ to: '1900-01-01' }, ['old/0']],
    [{ to: '1800-01-01' }, []],
    [{ model: 'sd' }, []],
    [{ q: 'model:sd' }, ['new/0', 'old/0']],
    [{ q: 'flux' }, ['old/2', 'old/1']],
    [{ q: 'cat -model:flux seed:<8' }, ['old/0', 'new/0']],
    [{ q: 'seed:>9007199254740993' }, ['old/1']],
    [{ q: 'cat label:final session:old' }, ['old/2']],
    [{ q: 'session:old' }, ['old/2', 'old/1', 'old/0']],
    [{ q: 'on:2026-03-14', timeZone: 'Europe/Lisbon' }, ['new/0', 'old/2', 'old/1']],
    [{ on: '2026-03-15', timeZone: 'Asia/Tokyo' }, ['new/1', 'new/0']],
    [{ shape: 'wide' }, []],
    [{ rating: 0, sessionId: 'new' }, ['new/2', 'new/1', 'new/0']],
    [{ rating: '>0' }, []],
  ])('filters by %j', async (query, places) => {
    expect(await everyPage({ ...query, limit: 2 })).toEqual(places);
  });

  it.each([
    [{ sessionId: 'missing' }, 'SESSION_NOT_FOUND'],
    [{ from: 'yesterday' }, 'VALIDATION_FAILED'],
    [{ to: '2026-02-30' }, 'VALIDATION_FAILED'],
    [{ from: '2026-03-15', to: '2026-03-14' }, 'VALIDATION_FAILED'],
    [{ cursor: 'nonsense' }, 'VALIDATION_FAILED'],
    [{ limit: 201 }, 'VALIDATION_FAILED'],
    [{ seed: '' }, 'VALIDATION_FAILED'],
    [{ q: '""' }, 'VALIDATION_FAILED'],
    [{ q: 'steps:many' }, 'VALIDATION_FAILED'],
    [{ size: 'big' }, 'VALIDATION_FAILED'],
    [{ q: 'session:old', sessionId: 'new' }, 'VALIDATION_FAILED'],
  ])('refuses %j', async (query, code) => {
    expect((await service.get('/search', query)).body.code).toBe(code);
  });

  it('reaches past more sessions than one read of the index covers', async () => {
    const ids = Array.from({ length: 40 }, (_, number) => `many-${number}`);
    for (const id of ids)
      await service.record(id, id === 'many-0' ? 'blue whale' : 'whale, sky, sea, blue');
    const newestFirst = ids.toReversed().map((id) => `${id}/0`);
    expect(await everyPage({ q: 'whale', limit: 15 })).toEqual(newestFirst);
    expect(await everyPage({ q: 'blue whale', limit: 15 })).toEqual([
      'many-0/0',
      ...newestFirst.slice(0, -1),
    ]);
    for (const id of ids) await service.delete(`/sessions/${id}`);
    expect(await everyPage({ q: 'whale' })).toEqual([]);
  });
});

describe('names', () => {
  const loras = [{ name: 'styles\\Aquarelle_v2.safetensors', weight: 0.8 }];

  beforeAll(async () => {
    const parameters = { model: 'flux', sampler: 'Euler a', loras };
    await service.record('named', { prompt: 'an owl', parameters }, 'an owl <lora:aquarelle:1>');
    const fields = { prompt: 'a keep', image: [await png(1), 'Castle_0012.png'] };
    await service.post('/sessions/named/iterations', form(fields));
  });

  it.each([
    [{ q: 'lora:AQUAREL' }, ['named/1', 'named/0']],
    [{ lora: 'aquarelle_v2.safetensors' }, ['named/0']],
    [{ q: 'lora:styles' }, []],
    [{ q: 'Aquarelle_v2' }, ['named/0']],
    [{ q: 'aquarelle' }, ['named/1', 'named/0']],
    [{ q: 'owl euler' }, ['named/0']],
    [{ q: 'file:castle_0012' }, ['named/2']],
    [{ q: 'castle_0012' }, ['named/2']],
    [{ q: 'Castle_0012.png' }, ['named/2']],
    [{ file: 'castle_0013' }, []],
  ])('finds %j', async (query, places) => {
    expect(await everyPage({ ...query, limit: 1 })).toEqual(places);
  });

  it('are listed with counts, which follow an erasure', async () => {
    expect((await service.get('/facets')).data).toEqual({
      models: [
        { name: 'flux', count: 3 },
        { name: 'SDXL', count: 2 },
      ],
      loras: [
        { name: 'aquarelle', count: 1 },
        { name: loras[0].name, count: 1 },
      ],
      samplers: [{ name: 'Euler a', count: 1 }],
      truncated: false,
    });
    await service.delete('/sessions/named/iterations/0');
    expect((await service.get('/facets', { sessionId: 'named' })).data).toMatchObject({
      models: [],
      samplers: [],
    });
  });
});

it('gives for each facet as many as it counts', async () => {
  const made = (sampler, lora) => ({ prompt: 'a', parameters: { sampler, loras: [lora] } });
  await service.record(
    'facets',
    made('euler', 'ink'),
    made('Euler', 'ink_v2'),
    made('euler_a', 'ink_v2'),
  );
  const { data } = await service.get('/facets');
  for (const field of ['model', 'lora', 'sampler']) {
    for (const { name, count } of data[`${field}s`]) {
      expect([name, (await everyPage({ [field]: name })).length]).toEqual([name, count]);
    }
  }
  expect(await everyPage({ sampler: 'eul', sessionId: 'facets' })).toHaveLength(3);
});

describe('in a library with notes, settings and edits', () => {
  beforeAll(async () => {
    const made = (prompt, parameters = {}, more = {}) => ({ prompt, parameters, ...more });
    await service.record(
      'faces',
      made('blonde hair, smile', { denoise: 0.3, negativePrompt: 'blurry, extra fingers' }),
      made(
        'red hair, happy',
        { denoisingStrength: 0.8, style: 'Vivid' },
        { metadata: { job: 17, tags: ['Spring'] } },
      ),
      made('red hair, covered in moss --chaos 40', { denoise: 0.9 }),
      made('a pet', {}, { revisedPrompt: 'A soft portrait, of a tabby kitten, indoors' }),
    );
    await service.patch('/sessions/faces/iterations/0', { rating: 4, note: 'Her hands are wrong' });
    await service.patch('/sessions/faces/iterations/1', { rating: -1 });
    await service.put('/sessions/faces/labels/cover', { iterationIndex: 0 });
    await service.patch('/sessions/faces', { name: 'Stormy Sea' });
    await service.record('pier', 'a pier', 'a pier, drizzle');
    await service.record('later', 'drizzle on a roof');
  });

  it.each([
    ['hair -blonde', [2, 1]],
    ['hair -"red hair"', [0]],
    ['smile OR happy', [1, 0]],
    ['red hair smile OR happy', [1]],
    ['a smile or a zeppelin', [0]],
    ['note:hand', [0]],
    ['hair -note:hands', [2, 1]],
    ['where the hands were wrong', [0]],
    ['negative:finger', [0]],
    ['hair -negative:blurry', [2, 1]],
    ['with blurry in the negative', [0]],
    ['denoise:<0.5', [0]],
    ['denoising_strength:0.8', [1]],
    ['chaos 40', [2]],
    ['style:vivid', [1]],
    ['metadata.job:17', [1]],
    ['metadata.tags:spring', [1]],
    ['metadata.job:1', []],
    ['hair rating:<4', [2, 1]],
    ['hair rating:4 OR rating:-1', [1, 0]],
    ['coverred', [2]],
  ])('finds %j, in its session and in the library', async (q, indices) => {
    const places = indices.map((index) => `faces/${index}`);
    expect(await everyPage({ q, limit: 1 })).toEqual(places);
    expect(await everyPage({ q: `session:"stormy sea" ${q}` })).toEqual(places);
  });

  it('finds an event in whichever session it happened', async () => {
    expect(await everyPage({ q: 'Before I added drizzle' })).toEqual(['pier/0']);
  });

  it('says that a match is in the revised prompt', async () => {
    const infoOf = async (q) => (await service.get('/search', { q })).data.items[0].matchInfo;
    expect(await infoOf('tabby')).toMatchObject({
      matchedBy: 'revisedPrompt',
      phrase: 'of a tabby kitten',
    });
    expect(await infoOf('a pet')).not.toHaveProperty('matchedBy');
  });

  it('rewrites no row of the index for a rating, a note, a parent or a label', async () => {
    const versions = () =>
      service.query('SELECT xmin::text FROM all_search_rows ORDER BY session_key, index');
    const before = await versions();
    await service.patch('/sessions/faces/iterations/3', {
      rating: 5,
      note: 'purr',
      parentIndex: 0,
    });
    await service.put('/sessions/faces/labels/pet', { iterationIndex: 3 });
    expect(await versions()).toEqual(before);
    expect(await everyPage({ q: 'rating:5 note:purr' })).toEqual(['faces/3']);
  });

  it('shows nothing of a hidden session, until it is back', async () => {
    await service.record('gone', {
      prompt: 'a quokka, juggernaut',
      parameters: { model: 'pony_v6' },
    });
    await service.record('stays', { prompt: 'a wombat', parameters: { model: 'juggernaut' } });
    const seen = async () => [
      await everyPage({ q: 'quokka' }),
      await everyPage({ q: 'wombat juggernaut' }),
      (await service.get('/search', { q: 'pony' })).data.understood.includes('model'),
      (await service.get('/facets')).data.models.some(({ name }) => name === 'pony_v6'),
    ];
    // The purger would delete a session without an id for good.
    const purger = await service.provider('sessions/session-purger.service.js', 'SessionPurger');
    await purger.onModuleDestroy();
    await service.query(`UPDATE sessions SET id = NULL WHERE id = 'gone'`);
    expect(await seen()).toEqual([[], ['stays/0'], false, false]);
    await service.query(`UPDATE sessions SET id = 'gone' WHERE name = 'gone'`);
    expect(await seen()).toMatchObject({ 0: ['gone/0'], 2: true, 3: true });
  });
});

it('ends a page early at its limit of bytes, and loses nothing', async () => {
  const heavy = { prompt: 'ballast', parameters: { notes: 'x'.repeat(250_000) } };
  await service.record('heavy', ...Array(7).fill(heavy));
  expect((await service.get('/search', { q: 'ballast' })).data.items.length).toBeLessThan(7);
  expect(await everyPage({ q: 'ballast' })).toHaveLength(7);
});
