// One call or more of every route and tool, each asking for things that other namespaces have.
import { TAR, unpack } from './support/archives.js';
import { noise, png, sha256 } from './support/pictures.js';
import { form } from './support/service.js';

/** Only the neighbours have this word, and a session, a label and a model of this name. */
export const SECRET = 'zanzibar';

export const [heron, walrus, otter, hidden] = await Promise.all(
  ['heron', 'walrus', 'otter', 'hidden'].map((seed) => png(seed)),
);
const nearlyHidden = await noise('hidden').jpeg({ quality: 100 }).toBuffer();
const base64 = (bytes) => bytes.toString('base64');
const NO_RERUN = '00000000-0000-4000-8000-000000000000';
const RUN = { 'pentimento-run': '11111111-1111-4111-8111-111111111111' };
const L = '/sessions/logo';
const PAIR = { iterationIndex1: 0, iterationIndex2: 1 };
const MANY = [0, 1].map((index) => ['reference', index]);

/** The same ids, pictures, file names and keys as the walk uses, and more beside them. */
export async function fillNeighbour(api) {
  const parameters = { model: SECRET, seed: 7, loras: [{ name: SECRET, weight: 1 }] };
  const first = { prompt: `a heron in ${SECRET}`, image: base64(heron), parameters };
  await api.post(`${L}/iterations`, first, { 'idempotency-key': 'job-1', ...RUN });
  await api.record('logo', { prompt: 'a walrus and a sailboat', image: walrus, note: SECRET });
  await api.put(`${L}/labels/${SECRET}`, { iterationIndex: 0 });
  await api.post('/sessions', { id: SECRET, metadata: { plan: 'pro' } });
  await api.post(`/sessions/${SECRET}/imports`, form({ files: [hidden, 'hidden.png'] }));
  await api.post('/sessions/shots/imports', form({ files: [otter, 'otter.png'] }));
  await api.put('/sortings', { folder: '/out', session: SECRET, sessionIds: [SECRET] });
  await api.record('binned', { prompt: `a binned ${SECRET}`, image: await png('binned') });
  await api.delete('/sessions/binned');
}

const newestAction = async (api) => (await api.get('/activity')).data.items[0].id;
const each = async (items, call) => {
  const replies = [];
  for (const item of items) replies.push(await call(item));
  return replies;
};
const namesAndSessions = async ({ bytes }) =>
  (await unpack(bytes)).map((file) =>
    file.name.endsWith('session.json') ? `${file.bytes}` : file.name,
  );

/** By `operationId`, in the order in which they are called. `foreignAction` is a neighbour's. */
export const ROUTES = {
  createSession: (api) => each(['logo', 'spare'], (id) => api.post('/sessions', { id })),
  recordIteration: async (api) => [
    await api.post(
      `${L}/iterations`,
      { prompt: 'a heron at dawn', image: base64(heron), parameters: { model: 'flux', seed: 7 } },
      { 'idempotency-key': 'job-1', ...RUN },
    ),
    await api.post(`${L}/iterations`, {
      prompt: 'a walrus at dusk',
      image: base64(walrus),
      inputs: [{ role: 'source', image: base64(hidden), fileName: 'hidden.png' }],
    }),
    ...(await each(['a kite', 'a bus', 'a tram'], (prompt) =>
      api.post(`${L}/iterations`, { prompt, dimensions: { width: 64, height: 48 } }),
    )),
  ],
  attachImage: (api) => api.put(`${L}/iterations/2/image`, { image: base64(heron) }),
  importImages: (api) =>
    each(['?dryRun=true', '', ''], (query) =>
      api.post(`/sessions/shots/imports${query}`, form({ files: [otter, 'otter.png'] })),
    ),
  lookUpImages: async (api) => {
    const { data } = await api.post('/image-lookups', { imageHashes: [heron, hidden].map(sha256) });
    return data.items.map((item) => ({ ...item, storedVersion: typeof item.storedVersion }));
  },
  lookUpSorting: (api) =>
    api.post('/sorting-lookups', { folder: '/out', imageHashes: [sha256(hidden)] }),
  rememberSorting: (api) => api.put('/sortings', { folder: '/out', sessionIds: ['shots', SECRET] }),
  listSessions: (api) =>
    each([{}, { metadata: '{"plan":"pro"}' }], (query) => api.get('/sessions', query)),
  getSession: (api) => each(['logo', SECRET], (id) => api.get(`/sessions/${id}`)),
  renameSession: (api) =>
    each(['logo', SECRET], (id) => api.patch(`/sessions/${id}`, { name: 'Logo' })),
  listIterations: (api) => api.get(`${L}/iterations`),
  getIteration: (api) => api.get(`${L}/iterations/1`),
  getImage: (api) =>
    each(
      [`${L}/iterations/0/image`, `/sessions/${SECRET}/iterations/0/image?maxSize=256`],
      (path) => api.get(path),
    ),
  getRecipe: (api) => api.get(`${L}/iterations/0/recipe`, { format: 'json' }),
  compareIterations: (api) =>
    each([PAIR, { ...PAIR, iterationIndex2: 0, sessionId2: SECRET }], (query) =>
      api.get(`${L}/compare`, query),
    ),
  comparePixels: (api) =>
    api.get(`${L}/compare/visual`, { ...PAIR, iterationIndex2: 0, sessionId2: SECRET }),
  drawComparison: (api) =>
    api.get(`${L}/compare/image`, { ...PAIR, iterationIndex2: 0, sessionId2: SECRET }),
  compareMany: (api) =>
    each([MANY, [MANY[0], ['reference', `session:${SECRET} latest`]]], (query) =>
      api.get(`${L}/compare/many`, query),
    ),
  drawSheet: (api) => api.get(`${L}/compare/many/image`, MANY),
  downloadPage: (api) => api.get(`/sessions/${SECRET}/compare/many/html`, MANY),
  traceChange: (api) => each(['heron', SECRET], (term) => api.get(`${L}/trace`, { term })),
  resolveIterationReference: (api) =>
    each(['heron', 'zanzibr', `@${SECRET}`, 'the ship'], (reference) =>
      api.get(`${L}/resolve`, { reference }),
    ),
  searchIterations: (api) =>
    each(
      [
        'heron',
        SECRET,
        'zanzibr',
        'zanz',
        'the ship',
        'seed:7',
        'model:zanz',
        `note:${SECRET}`,
        `@${SECRET}`,
        `session:${SECRET}`,
        'file:hidden',
        '-kite',
      ],
      (q) => api.get('/search', { q }),
    ),
  listFacets: (api) => api.get('/facets'),
  searchByPicture: (api) =>
    each([hidden, nearlyHidden, heron], (image) =>
      api.post('/search/image?limit=2', { image: base64(image) }),
    ),
  annotateIteration: (api) =>
    api.patch(`${L}/iterations/0`, { rating: 5, prompt: 'a heron at noon' }),
  annotateIterations: (api) => api.patch(`${L}/iterations`, { indices: [0, 1], note: 'good' }),
  putLabel: (api) => api.put(`${L}/labels/pick`, { iterationIndex: 1 }),
  removeLabel: (api) => each(['pick', SECRET], (label) => api.delete(`${L}/labels/${label}`)),
  rollBack: (api) => api.post(`${L}/rollback`, { iterationIndex: 0 }),
  reread: (api) => api.post('/sessions/shots/rereads', { apply: true }),
  exportArchive: async (api) => namesAndSessions(await api.get('/archive')),
  restoreArchive: async (api) => {
    const { bytes } = await api.get('/archive', { sessionId: 'shots' });
    await api.delete('/sessions/shots?permanent=true');
    return api.post('/archive', bytes, TAR);
  },
  moveIterations: (api) => api.post(`${L}/moves`, { indices: [4], to: 'binned' }),
  eraseIteration: (api) => api.delete(`${L}/iterations/2?permanent=true`),
  eraseIterations: (api) => api.post(`${L}/erasures`, { indices: [3], apply: true }),
  deleteSession: (api) => each(['spare', SECRET], (id) => api.delete(`/sessions/${id}`)),
  undoAction: async (api, { foreignAction }) => [
    await api.post(`/activity/${await newestAction(api)}/undo`),
    (await api.post(`/activity/${foreignAction}/undo`)).body.code,
  ],
  listActivity: (api) =>
    each([{}, { after: 0 }, { sessionId: SECRET }], (query) => api.get('/activity', query)),
  listTrash: (api) => api.get('/trash'),
  emptyTrash: (api) => api.delete('/trash'),
  verifyLibrary: (api) => api.get('/verification'),
  lookUpResults: (api) => api.post('/rerun-lookups', { imageHashes: [sha256(heron)] }),
  checkAlive: async (_api, { url }) => (await fetch(`${url}/healthz`)).json(),
  checkReady: async (_api, { url }) => (await fetch(`${url}/readyz`)).json(),
};

/** What a key that is held to a namespace may not call at all. */
export const CLOSED_ROUTES = {
  createKey: (api) => api.post('/keys', {}),
  listKeys: (api) => api.get('/keys'),
  revokeKey: (api) => api.delete('/keys/0123456789ab'),
  pruneKeys: (api) => api.post('/keys/prune'),
  listNamespaces: (api) => api.get('/namespaces'),
  removeNamespace: (api) => api.delete('/namespaces/neighbour'),
  getModel: (api) => api.get('/model'),
  installModel: (api) => api.post('/model/installation'),
  startRerun: (api) => api.post(`${L}/iterations/0/reruns`, {}),
  listReruns: (api) => api.get('/reruns'),
  getRerun: (api) => api.get(`/reruns/${NO_RERUN}`),
  cancelRerun: (api) => api.delete(`/reruns/${NO_RERUN}`),
  listFolders: (api) => api.get('/folders'),
  addFolder: (api) => api.post('/folders', { path: '/out' }),
  listOffers: (api) => api.get('/folders/offers'),
  removeFolder: (api) => api.delete('/folders/1'),
  removeOrphans: (api) => api.delete('/orphans'),
};

const IN_LOGO = { sessionId: 'logo', iterationIndex: 0 };

/** The inputs of each tool's calls. */
export const TOOLS = {
  'record-iteration': [
    { sessionId: 'logo', prompt: 'an otter', image: base64(otter), idempotencyKey: 'job-2' },
    { sessionId: 'logo', imagePath: '/out/hidden.png' },
  ],
  'compare-iterations': [
    { sessionId: 'logo', ...PAIR },
    { sessionId: 'logo', ...PAIR, iterationIndex2: 0, sessionId2: SECRET },
  ],
  'resolve-iteration-reference': ['walrus', 'zanzibr'].map((reference) => ({
    sessionId: 'logo',
    reference,
  })),
  'compare-many': [{ sessionId: 'logo', references: ['0', '1'] }],
  'import-images': [{ sessionId: 'logo', paths: ['/out'] }],
  'list-sessions': [{}],
  'list-iterations': [{ sessionId: 'logo' }, { sessionId: SECRET }],
  'preview-iteration': [IN_LOGO, { ...IN_LOGO, sessionId: SECRET }],
  'rollback-iteration': [IN_LOGO],
  'rerun-iteration': [IN_LOGO],
  'save-iteration': [IN_LOGO, { ...IN_LOGO, sessionId: SECRET }],
  'label-iteration': [{ ...IN_LOGO, label: 'best' }],
  'annotate-iteration': [{ ...IN_LOGO, rating: 3 }],
  'trace-change': [{ sessionId: 'logo', term: 'heron' }],
  'search-iterations': [{ q: 'heron' }, { q: 'zanzibr' }, { image: base64(hidden) }],
  'undo-action': [{}],
};

export async function readResources({ client }) {
  const { resourceTemplates } = await client.listResourceTemplates();
  const failureOr = (promise) => promise.catch(({ message }) => message);
  const uris = ['logo', SECRET].flatMap((sessionId) =>
    resourceTemplates.map(({ uriTemplate }) =>
      uriTemplate.replace('{sessionId}', sessionId).replace('{index}', '0'),
    ),
  );
  const complete = (name, value, sessionId) =>
    client.complete({
      ref: { type: 'ref/resource', uri: resourceTemplates.at(-1).uriTemplate },
      argument: { name, value },
      context: { arguments: { sessionId } },
    });
  return [
    await client.listResources(),
    ...(await each(uris, (uri) => failureOr(client.readResource({ uri })))),
    await complete('sessionId', '', ''),
    await complete('index', '', SECRET),
  ];
}

export async function callTools(mcp) {
  const replies = {};
  for (const [name, inputs] of Object.entries(TOOLS)) {
    replies[name] = await each(
      inputs,
      async (input) => (await mcp.call(name, input)).result.content,
    );
  }
  return replies;
}
