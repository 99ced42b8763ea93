import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { ended, startComfyUi, textToImage } from './comfyui.fixture.js';
import { generated, writeFiles } from './import.fixture.js';
import {
  callTools,
  CLOSED_ROUTES,
  fillNeighbour,
  heron,
  hidden,
  readResources,
  ROUTES,
  SECRET,
  TOOLS,
} from './namespaces.fixture.js';
import { sealed, TAR, unpack } from './support/archives.js';
import { eventually, run } from './support/command.js';
import { newLibrary } from './support/library.js';
import { overHttp, overStdio } from './support/mcp.js';
import { startServiceWithModel } from './support/model.js';
import { png, sha256 } from './support/pictures.js';
import { bearer, send } from './support/raw-http.js';
import { form, restClient } from './support/service.js';
import { libraryContents } from './support/snapshot.js';

const KEY = 'k'.repeat(40);
/** They hold no user's work, or only what is reached through a namespace's own rows. */
const SHARED_TABLES = `api_keys image_holds image_keys index_rebuilds index_version library
  pentimento_migrations released_images retired_image_keys running_services starter_sessions
  thumbnails word_vectors`.split(/\s+/);

let service, library, comfy, folder;
const start = () =>
  startServiceWithModel({
    library,
    env: {
      PENTIMENTO_API_KEY: KEY,
      PENTIMENTO_COMFYUI_URL: comfy.url,
      PENTIMENTO_FETCH_HOSTS: new URL(comfy.url).host,
      PENTIMENTO_IMPORT_ROOTS: folder,
    },
  });
beforeAll(async () => {
  [library, comfy] = await Promise.all([newLibrary({ demo: false }), startComfyUi()]);
  folder = join(library.dataDir, 'output');
  service = await start();
});
afterAll(async () => {
  await service?.stop();
  comfy?.stop();
  await library?.remove();
});

const named = (namespace) => ({
  url: service.url,
  ...restClient(service.url, KEY, { 'pentimento-namespace': namespace }),
});
const keyFor = async (namespace) => (await service.post('/keys', { namespace })).data.key;
const heldTo = async (namespace) => restClient(service.url, await keyFor(namespace));

async function tableNames() {
  const sql = 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1';
  return (await service.query(sql)).map(({ tablename }) => tablename);
}

/** The tables that have rows, and how many images are stored. */
async function whatIsStored() {
  const tables = [];
  for (const name of await tableNames()) {
    if ((await service.query(`SELECT FROM ${name} LIMIT 1`)).length > 0) tables.push(name);
  }
  const files = await readdir(join(library.dataDir, 'images'), { recursive: true });
  return { tables, images: files.filter((name) => /[\da-f]{64}/.test(name)).length };
}

/** Replies as text, less their times. */
const comparable = (replies) =>
  JSON.parse(
    JSON.stringify(replies, (_, value) =>
      value?.headers instanceof Headers ? [value.status, value.body ?? sha256(value.bytes)] : value,
    ).replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME'),
  );

/** Keys and ids are counted across namespaces. Starting from one number makes two walks equal. */
const countFrom = (number) =>
  service.query(
    "SELECT setval('sessions_key_seq', $1), setval('actions_id_seq', $1), setval('action_steps', $1)",
    [number],
  );

async function walk(context) {
  const apiKey = await keyFor('walker');
  const replies = {};
  await countFrom(1000);
  for (const [name, call] of Object.entries(ROUTES)) {
    replies[name] = await call(restClient(service.url, apiKey), { url: service.url, ...context });
  }
  const mcp = await overHttp(service.url, { apiKey });
  Object.assign(replies, await callTools(mcp), { resources: await readResources(mcp) });
  await mcp.close();
  return comparable(replies);
}

describe('the walk of every route and tool', () => {
  it('leaves none out', async () => {
    const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
    const operations = Object.values(paths).flatMap(Object.values);
    expect(Object.keys({ ...ROUTES, ...CLOSED_ROUTES }).sort()).toEqual(
      operations.map(({ operationId }) => operationId).sort(),
    );
    const mcp = await overHttp(service.url, { apiKey: KEY });
    expect(Object.keys(TOOLS).sort()).toEqual(mcp.tools.map(({ name }) => name).sort());
    await mcp.close();
  });

  it('gets the same replies beside other namespaces as alone, and leaves those as they were', async () => {
    const alone = await walk({ foreignAction: 2001 });
    // Otherwise two walks that failed in the same way would pass.
    const failed = Object.keys(ROUTES).filter((name) =>
      /"(VALIDATION_FAILED|INTERNAL|FORBIDDEN)"/.test(JSON.stringify(alone[name])),
    );
    expect(failed.map((name) => alone[name])).toEqual([]);

    expect((await service.delete('/namespaces/walker')).data).toMatchObject({ sessions: 4 });
    expect(await whatIsStored()).toEqual({
      tables: expect.not.arrayContaining([expect.stringMatching(/^all_|thumbnails|vectors/)]),
      images: 0,
    });
    expect(JSON.stringify(await service.query('SELECT * FROM api_keys'))).not.toContain('walker');

    await countFrom(2000);
    const neighbours = [service, named('neighbour')];
    for (const neighbour of neighbours) await fillNeighbour(neighbour);
    const stateOf = async (api) => [
      await libraryContents(api),
      ...comparable([
        await api.get('/activity'),
        await api.get('/trash'),
        await api.get('/verification'),
      ]),
      (await api.get('/search', { q: 'zanzibr' })).data.items.length,
    ];
    const before = await Promise.all(neighbours.map(stateOf));
    expect(before.map((state) => state.at(-1))).toEqual([1, 1]);

    expect(await walk({ foreignAction: 2001 })).toEqual(alone);
    await service.delete('/namespaces/walker');
    expect(await Promise.all(neighbours.map(stateOf))).toEqual(before);
    await countFrom(3000);
  });

  it("refuses a held key all that is the server's", async () => {
    const key = await keyFor('neighbour');
    const api = restClient(service.url, key);
    await writeFiles(folder, { 'a.png': generated('a fox') });
    const calls = {
      ...CLOSED_ROUTES,
      paths: () => api.post('/sessions/logo/imports', { paths: [folder] }),
      comfyUi: () => api.post('/sessions/logo/iterations', { imageUrl: `${comfy.url}/view` }),
      metrics: () => send(`${service.url}/metrics`, { headers: bearer(key) }),
      header: () => api.get('/sessions', {}, { 'pentimento-namespace': 'default' }),
    };
    for (const [name, call] of Object.entries(calls)) {
      expect([name, (await call(api)).body.code]).toEqual([name, 'FORBIDDEN']);
    }
    expect((await calls.comfyUi()).body.error).toMatch(/^This key is held/);
    const mcp = await overHttp(service.url, { apiKey: key });
    expect(mcp.tools.map(({ name }) => name)).not.toContain('rerun-iteration');
    for (const [name, input] of [
      ['rerun-iteration', { iterationIndex: 0 }],
      ['record-iteration', { imagePath: join(folder, 'a.png') }],
      ['import-images', { paths: [folder] }],
    ]) {
      expect((await mcp.call(name, { sessionId: 'logo', ...input })).body.code).toBe('FORBIDDEN');
    }
    await mcp.close();
  });
});

it('has every table behind a view of all its columns, unless it is listed as shared', async () => {
  const names = await tableNames();
  expect(names.filter((name) => !name.startsWith('all_'))).toEqual(SHARED_TABLES);
  const columnsOf = (name) =>
    service.query(
      'SELECT attname FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped',
      [name],
    );
  for (const name of names.filter((one) => one.startsWith('all_'))) {
    expect(await columnsOf(name.slice('all_'.length))).toEqual(await columnsOf(name));
  }
});

it('keeps many callers apart on the same connections', async () => {
  const users = Array.from({ length: 12 }, (_, at) => `user${at}`);
  const seen = await Promise.all(
    users.map(async (user) => {
      const api = named(user);
      await api.record('same', `${user} one`, `${user} two`);
      await api.get('/sessions/same/iterations/9');
      return (await api.get('/search', { q: 'one' })).data.items.map(({ prompt }) => prompt);
    }),
  );
  expect(seen).toEqual(users.map((user) => [`${user} one`]));
});

it('wakes a reader of the feed for its own namespace only', async () => {
  const waiting = named('reader').get('/activity', { after: 0, wait: 30 });
  await named('writer').record('noise', 'a kite');
  await named('writer').get('/activity', { after: 1e9, wait: 1 });
  await named('reader').record('news', 'a kite');
  expect((await waiting).data.items).toMatchObject([{ sessionIds: ['news'] }]);
});

it('tells a waiting reader nothing once its key is revoked', async () => {
  const { id, key } = (await named('lapsed').post('/keys', {})).data;
  const waiting = restClient(service.url, key).get('/activity', { after: 0, wait: 30 });
  await named('lapsed').get('/activity', { after: 0, wait: 1 });
  await service.delete(`/keys/${id}`);
  await named('lapsed').record('news', 'a kite');
  expect((await waiting).status).toBe(401);
});

it('lists namespaces in pages, with their sizes', async () => {
  const api = named('a-first');
  await api.record('s', { image: heron }, { image: heron }, 'erased');
  await api.delete('/sessions/s/iterations/2');
  await keyFor('a-second');
  const first = (await service.get('/namespaces', { limit: 2 })).data;
  expect(first.items).toEqual([
    { name: 'a-first', sessions: 1, iterations: 2, bytes: 2 * heron.length },
    { name: 'a-second', sessions: 0, iterations: 0, bytes: 0 },
  ]);
  const next = await service.get('/namespaces', { limit: 1, cursor: first.nextCursor });
  expect(next.data.items).toMatchObject([{ name: 'default' }]);
});

it('refuses a bad name, and the removal of default or of nothing', async () => {
  for (const name of ['', 'a b', "a'--", 'a, b', 'x'.repeat(129)]) {
    expect((await named(name).get('/sessions')).body.code).toBe('VALIDATION_FAILED');
  }
  expect((await service.delete('/namespaces/default')).body.code).toBe('VALIDATION_FAILED');
  expect((await service.delete('/namespaces/nobody')).body.code).toBe('NOT_FOUND');
});

it('holds a key to the namespace that it was made in, and revokes it with that', async () => {
  const { key, namespace } = (await named('leaver').post('/keys', {})).data;
  expect(namespace).toBe('leaver');
  expect((await named('leaver').post('/keys', { namespace: 'other' })).status).toBe(400);
  expect((await named('leaver').get('/keys')).data.items).toMatchObject([{ namespace }]);
  await service.delete('/namespaces/leaver');
  expect((await restClient(service.url, key).get('/sessions')).body.error).toMatch(/revoked/);
});

it('finds sessions by their metadata', async () => {
  const api = named('plans');
  await api.post('/sessions', { id: 'pro', metadata: { plan: 'pro', seats: 3 } });
  await api.post('/sessions', { id: 'free', metadata: { plan: 'free' } });
  const { items } = (await api.get('/sessions', { metadata: '{"plan":"pro"}' })).data;
  expect(items.map(({ id }) => id)).toEqual(['pro']);
});

describe('an archive', () => {
  it('restores into another namespace, and outlasts the removal of its own', async () => {
    const [from, to] = [named('from'), named('to')];
    await from.record('s', { image: await png('only here'), metadata: { job: 1 } });
    const contents = await libraryContents(from);
    await to.post('/archive', (await from.get('/archive')).bytes, TAR);
    await service.delete('/namespaces/from');
    expect(await libraryContents(to)).toEqual(contents);
  });

  it("cannot claim another namespace's picture by naming it", async () => {
    const owner = named('owner');
    const inputs = [{ role: 'reference', image: hidden.toString('base64') }];
    await owner.record('s', { image: hidden, inputs });
    const entries = await unpack((await owner.get('/archive')).bytes);
    const names = entries.filter(({ name }) => !name.startsWith('images/'));

    const api = await heldTo('claimer');
    const { data } = await api.post('/archive', await sealed(names, [sha256(hidden)]), TAR);
    expect(data).toMatchObject({ sessions: [{ outcome: 'restored' }], missingImages: 1 });
    for (const query of [{}, { input: 0 }, { maxSize: 256 }]) {
      expect((await api.get('/sessions/s/iterations/0/image', query)).status).toBe(404);
    }
  });
});

it('previews an import against its own namespace', async () => {
  const image = generated(`a harbour in ${SECRET}`);
  const files = () => form({ files: [image, 'a.png'] });
  await service.post('/sessions/kept-apart/imports', files());
  const plan = async (api) =>
    JSON.stringify((await api.post('/import-previews?split=auto&folder=out', files())).data);
  expect(await plan(service)).toContain('kept-apart');
  expect(await plan(await heldTo('previewer'))).not.toContain('kept-apart');
});

it('runs the commands, the MCP relay, watched folders and reruns in the namespace that is named', async () => {
  const env = { ...library.env, PENTIMENTO_NAMESPACE: 'studio' };
  const api = named('studio');
  await writeFiles(join(folder, 'watched'), { 'a.png': pngWith({ prompt: textToImage() }) });
  await run(['folders', 'add', join(folder, 'watched'), '--session', 'watched'], env);
  await eventually(async () => (await api.get('/sessions/watched')).data?.iterationCount);
  expect((await service.get('/folders')).data.items).toEqual([]);

  const rerun = await api.post('/sessions/watched/iterations/0/reruns', { prompt: 'a fox' });
  expect((await service.get(`/reruns/${rerun.data.id}`)).status).toBe(404);
  expect(await ended(api, rerun.data)).toMatchObject({ status: 'done', lineup: [0, 1] });

  const mcp = await overStdio(env);
  expect((await mcp.call('list-sessions')).data.items).toMatchObject([{ id: 'watched' }]);
  await mcp.close();
  expect((await service.get('/sessions/watched')).status).toBe(404);

  const removal = await run(['namespaces', '--remove', 'studio'], library.env);
  expect(removal.stdout).toMatch(/^Removed studio: 1 session, 2 iterations/);
  expect((await api.get('/folders')).data.items).toEqual([]);
});

it("rebuilds every namespace's index, and expires its trash, in the background", async () => {
  const image = await png('to expire');
  await named('sleeper').record('kept', 'a quiet meadow');
  await named('sleeper').record('binned', { image });
  await named('sleeper').delete('/sessions/binned');
  await service.query("UPDATE all_actions SET at = at - interval '1 year'");
  await service.query('UPDATE index_version SET version = 0');
  await service.stop();
  service = await start();

  const count = async (rows) => (await service.query(`SELECT FROM ${rows}`)).length;
  await eventually(async () => (await count('index_rebuilds')) === 0);
  await eventually(
    async () => (await count(`all_held_images WHERE hash = '${sha256(image)}'`)) === 0,
  );
  expect((await named('sleeper').get('/search', { q: 'meadow' })).data.items).toHaveLength(1);
});
