// How long a small read waits while the heaviest requests that the limits allow are being served.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generated, writeFiles } from '../../test/import.fixture.js';
import { TAR } from '../../test/support/archives.js';
import { spawnService } from '../../test/support/service.js';
import { median, range, report, timesOf } from '../figures.js';
import { call, slowestDuring } from '../http.js';
import { promptAt } from '../prompts.js';

const FILES = 1000;
const HEAVY = 100;

export async function measure({ engine, prompts, libraries, sized }) {
  const folder = await mkdtemp(join(tmpdir(), 'pentimento-stalls-'));
  const library = await libraries.of(engine, sized(100_000));
  const service = await spawnService({ library, env: { PENTIMENTO_IMPORT_ROOTS: folder } });
  try {
    await service.record('small', 'a lighthouse');
    const read = `${service.url}/api/v1/sessions/small/iterations/0`;
    const alone = median((await timesOf(range(600), () => call(read))).slice(300));
    for (const [what, work] of await workOn(succeeding(service), folder, prompts)) {
      const [slowest] = await slowestDuring([read], work);
      report(what, 'ms', slowest, ['a small read alone', alone], { most: 200 });
    }
  } finally {
    for (const id of ['small', 'batches', 'moved', 'keys', 'words']) {
      await service.delete(`/sessions/${id}`);
    }
    await service.stop();
    await rm(folder, { recursive: true });
  }
}

/** A refusal would look like a quick answer. */
function succeeding(service) {
  const checked =
    (method) =>
    async (path, ...rest) => {
      const reply = await service[method](path, ...rest);
      if (reply.status >= 300) throw new Error(`${path} answered ${reply.bytes}`);
      return reply;
    };
  const methods = ['get', 'post', 'patch', 'delete'].map((method) => [method, checked(method)]);
  return { ...Object.fromEntries(methods), record: service.record };
}

async function workOn(api, folder, prompts) {
  const pairs = range(FILES).map((at) => [
    `${at}.png`,
    [generated(promptAt(prompts, at >> 1), at), at],
  ]);
  await writeFiles(folder, Object.fromEntries(pairs));
  for (const at of range(HEAVY)) {
    const parameters = Object.fromEntries(range(18_000).map((key) => [`k${key}`, (key + at) % 97]));
    await api.record('keys', { prompt: 'a cat', parameters });
    const words = range(400).map((phrase) => promptAt(prompts, 400 * at + phrase));
    await api.record('words', words.join(', ').slice(0, 32_000).toWellFormed());
  }

  const [odd, even] = [1, 0].map((rest) => range(FILES).filter((index) => index % 2 === rest));
  const readAll = async (path) => {
    for (let cursor = ''; cursor !== null;) {
      cursor = (await api.get(path, { limit: 200, cursor })).data.nextCursor;
    }
  };
  let archive;
  return [
    ['Import 1,000 files', () => api.post('/sessions/batches/imports', { paths: [folder] })],
    ['Erase 500', () => api.post('/sessions/batches/erasures', { indices: odd, apply: true })],
    [
      'List 200 of the rest',
      () => api.get('/sessions/batches/iterations', { limit: 200, order: 'desc' }),
    ],
    ['Trace a word in them', () => api.get('/sessions/batches/trace', { term: 'portrait' })],
    ['Rate 500', () => api.patch('/sessions/batches/iterations', { indices: even, rating: 3 })],
    ['Reread 500', () => api.post('/sessions/batches/rereads', { apply: true })],
    ['Move 500', () => api.post('/sessions/batches/moves', { indices: even, to: 'moved' })],
    ['List 100 with 18,000 settings each', () => readAll('/sessions/keys/iterations')],
    ['Search among them', () => api.get('/search', { q: 'cat', sessionId: 'keys', limit: 200 })],
    ['List 100 with the longest prompts', () => readAll('/sessions/words/iterations')],
    [
      'Trace a word in the large session',
      () => api.get('/sessions/big/trace', { term: 'zeppelin' }),
    ],
    ['Export it', async () => (archive = (await api.get('/archive', { sessionId: 'big' })).bytes)],
    ['Delete it', () => api.delete('/sessions/big')],
    ['Restore it', () => api.post('/archive', archive, TAR)],
  ];
}
