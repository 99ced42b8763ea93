// How long a small read waits while the heaviest requests that the limits allow are being served.
import { rm } from 'node:fs/promises';
import { LIMITS } from '../../src/platform/limits.js';
import { generated, writeFiles } from '../../test/import.fixture.js';
import { TAR } from '../../test/support/archives.js';
import { withIndexVersion } from '../../test/support/crash-rounds.js';
import { scratchFolder } from '../../test/support/library.js';
import { spawnService } from '../../test/support/service.js';
import { median, note, range, report, timesOf } from '../figures.js';
import { call, slowestDuring } from '../http.js';
import { promptAt } from '../prompts.js';
import { liveIndices, usedHistory } from '../used-history.js';

/** A run takes minutes, and each figure is the worst of thousands of reads already. */
export const maxRuns = 1;

const FILES = 1000;
const HEAVY = 100;
const EDITS = 5000;

export async function measure({ engine, prompts, libraries, sized }) {
  const folder = await scratchFolder();
  const library = await libraries.of(engine, sized(100_000));
  const live = liveIndices(usedHistory(prompts, sized(100_000)));
  let service = await spawnService({ library, env: { PENTIMENTO_IMPORT_ROOTS: folder } });
  try {
    const read = () => `${service.url}/api/v1/sessions/small-0/iterations/0`;
    const alone = median((await timesOf(range(600), () => call(read()))).slice(300));
    const reportWorst = async (kind, requests) => {
      let worst = 0;
      for (const [what, work] of Object.entries(requests)) {
        const began = performance.now();
        const [slowest] = await slowestDuring([read()], work);
        note(`${what}, in ${((performance.now() - began) / 1000).toFixed(1)} s`, 'ms', slowest);
        worst = Math.max(worst, slowest);
      }
      report(`Slowest small read during ${kind}`, 'ms', worst, ['One alone', alone], { most: 500 });
    };

    const api = succeeding(service);
    await writePairs(folder, prompts);
    await reportWorst('recording', recording(api, folder, prompts));
    await reportWorst('heavy reads', reading(api, live, prompts));
    await reportWorst('work on a chain of edits', await editing(api, prompts));
    await reportWorst('bulk changes', changing(api, live));
    await reportWorst('export and restore', archiving(api));

    await service.stop();
    service = await spawnService({ library, env: withIndexVersion(-1) });
    const search = (sessionId) => () =>
      succeeding(service).get('/search', { sessionId, q: 'a seed:>1' });
    await reportWorst('an index rebuild', {
      'Rebuild 100 with the longest prompts': search('words'),
      'Rebuild the 10,000 that were moved': search('moved'),
    });
  } finally {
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
  return { ...Object.fromEntries(methods), record: service.record, url: service.url };
}

/** Files that form batches of two. */
function writePairs(folder, prompts) {
  const file = (at) => [`${at}.png`, [generated(promptAt(prompts, at >> 1), at), at]];
  return writeFiles(folder, Object.fromEntries(range(FILES).map(file)));
}

function recording(api, folder, prompts) {
  const odd = range(FILES).filter((index) => index % 2 === 1);
  return {
    'Import 1,000 files': () => api.post('/sessions/batches/imports', { paths: [folder] }),
    'Erase 500': () => api.post('/sessions/batches/erasures', { indices: odd, apply: true }),
    'Reread 500': () => api.post('/sessions/batches/rereads', { apply: true }),
    'Record 100 with 18,000 settings each': async () => {
      for (const at of range(HEAVY)) {
        const settings = range(18_000).map((key) => [`k${key}`, (key + at) % 97]);
        await api.record('keys', { prompt: 'a cat', parameters: Object.fromEntries(settings) });
      }
    },
    'Record 100 with the longest prompts': async () => {
      for (const at of range(HEAVY)) {
        const phrases = range(400).map((phrase) => promptAt(prompts, 400 * at + phrase));
        const prompt = phrases.join(', ').slice(0, LIMITS.promptCharacters);
        await api.record('words', prompt.toWellFormed());
      }
    },
  };
}

/** A reference that names nothing has been answered too. */
const resolve = (api, id, reference) =>
  call(`${api.url}/api/v1/sessions/${id}/resolve?${new URLSearchParams({ reference })}`);

async function editing(api, prompts) {
  const words = prompts.join(' ').match(/\p{L}{5,}/gu);
  await api.record('edits', prompts[0]);
  for (const at of range(EDITS)) {
    const prompt = at % 4 === 3 ? `remove the ${words[at - 2]}` : `add ${words[at]}`;
    await api.record('edits', { prompt, operation: 'edit' });
  }
  return {
    'Reparent step 2 of 5,000': () => api.patch('/sessions/edits/iterations/2', { parentIndex: 0 }),
    'Erase it': () => api.delete('/sessions/edits/iterations/2'),
    'Resolve among them': () => resolve(api, 'edits', `the one with the ${words[EDITS - 2]}`),
  };
}

function reading(api, live, prompts) {
  const reference = prompts
    .join(' ')
    .match(/\p{L}{6,}/gu)
    .join(' ')
    .slice(0, LIMITS.referenceCharacters);
  const readAll = async (path) => {
    for (let cursor = ''; cursor !== null;) {
      cursor = (await api.get(path, { limit: 200, cursor })).data.nextCursor;
    }
  };
  const many = (id, indices) => () =>
    api.get(
      `/sessions/${id}/compare/many`,
      indices.map((index) => ['reference', index]),
    );
  return {
    'List 200 between erasures': () =>
      api.get('/sessions/batches/iterations', { limit: 200, order: 'desc' }),
    'List 100 with 18,000 settings each': () => readAll('/sessions/keys/iterations'),
    'Search among them': () => api.get('/search', { q: 'cat', sessionId: 'keys', limit: 200 }),
    'Compare 16 of them': many('keys', range(16)),
    'List 100 with the longest prompts': () => readAll('/sessions/words/iterations'),
    'Compare 16 of those': many('words', range(16)),
    'Compare the ends of 100,000': () =>
      api.get('/sessions/big/compare', { iterationIndex1: 0, iterationIndex2: live.at(-1) }),
    'Resolve 1,000 characters in 100,000': () => resolve(api, 'big', reference),
    'Resolve them among the longest prompts': () => resolve(api, 'words', reference),
    'Search the library for them': () => api.get('/search', { q: reference }),
    'Resolve a change of model in 100,000': () => resolve(api, 'big', 'before I changed the model'),
    'Search the library by ranges': () => api.get('/search', { q: 'a seed:>1 file:c', limit: 200 }),
    'List its facets': () => api.get('/facets'),
    'Verify it': () => api.get('/verification'),
    'Trace a word in 100,000': () => api.get('/sessions/big/trace', { term: 'zeppelin' }),
  };
}

function changing(api, live) {
  const count = Math.min(LIMITS.selectedIterations, live.length >> 3);
  const run = live.slice(-count);
  const scattered = live.filter((_, at) => at % 7 === 1).slice(0, count);
  const all = range(HEAVY);
  const move = (id, indices, to) => api.post(`/sessions/${id}/moves`, { indices, to });
  const undoLast = async () => {
    const [{ id }] = (await api.get('/activity', { limit: 1 })).data.items;
    await api.post(`/activity/${id}/undo`);
  };
  return {
    'Rate 10,000': () => api.patch('/sessions/big/iterations', { indices: scattered, rating: -1 }),
    'Move 10,000': () => move('big', run, 'moved'),
    'Undo the move': undoLast,
    'Make it again': undoLast,
    'Erase 10,000': () => api.post('/sessions/big/erasures', { rejected: true, apply: true }),
    'Move 100 with 18,000 settings each': () => move('keys', all, 'other-keys'),
    'Move 100 with the longest prompts, and back': async () => {
      await move('words', all, 'other-words');
      await move('other-words', all, 'words');
    },
  };
}

function archiving(api) {
  let archive;
  return {
    'Export 100,000': async () =>
      (archive = (await api.get('/archive', { sessionId: 'big' })).bytes),
    'Delete them': () => api.delete('/sessions/big'),
    'Restore them': () => api.post('/archive', archive, TAR),
  };
}
