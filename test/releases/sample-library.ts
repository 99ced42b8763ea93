import assert from 'node:assert/strict';
import {
  comfyGraph,
  encode,
  pngWith,
  sampler,
} from '../../src/generators/generator-file.fixture.js';
import { bare, generated } from '../import.fixture.js';
import { noise, png, sha256 } from '../support/pictures.js';

const minute = (count) => new Date(Date.UTC(2025, 4, 6, 7, count)).toISOString();

async function succeeds(call) {
  const { body, data } = await call;
  assert.equal(body.status, 'success', body.error);
  return data;
}

export function importFiles(service, sessionId, files) {
  const upload = new FormData();
  for (const [name, bytes] of files) upload.append('files', new Blob([bytes]), name);
  return succeeds(service.post(`/sessions/${sessionId}/imports`, upload));
}

/** Stores one of each thing that a library can hold. Gives the call that left a receipt. */
export async function fillLibrary(service, version) {
  const shared = await png('shared', 16, 12);
  const steps = [
    { prompt: 'a lighthouse on a cliff, noon', image: shared, parameters: { seed: 1, steps: 20 } },
    {
      prompt: 'a lighthouse on a cliff, sunset, (fog:1.3)',
      image: await noise('jpeg', 16, 12).jpeg().toBuffer(),
      parameters: {
        steps: 30,
        seed: '18446744073709551615',
        model: 'sdxl',
        z: { b: [1], a: null },
      },
    },
    { prompt: 'a regretted zeppelin', image: await png('erased', 16, 12) },
    { prompt: 'um farol à noite, 灯台 🌙', image: await noise('webp', 16, 12).webp().toBuffer() },
    { prompt: 'a lighthouse with sailboats, no picture yet', parentIndex: 0 },
  ].map((step, index) => ({ ...step, timestamp: minute(index) }));
  await service.record('poster', ...steps);

  const poster = '/sessions/poster';
  await succeeds(service.patch(poster, { name: 'Cartaz “final”' }));
  await succeeds(service.delete(`${poster}/iterations/2`));
  await succeeds(service.put(`${poster}/labels/client-pick`, { iterationIndex: 1 }));
  await succeeds(service.put(`${poster}/labels/night`, { iterationIndex: 3 }));
  await succeeds(service.post(`${poster}/rollback`, { iterationIndex: 1 }));
  const receipt = {
    path: `${poster}/iterations`,
    headers: { 'idempotency-key': 'sent-once' },
    body: {
      prompt: 'a lighthouse in a thunderstorm',
      parameters: { seed: 5 },
      timestamp: minute(5),
      image: (await png('receipt', 4, 4)).toString('base64'),
    },
  };
  const { index } = await succeeds(service.post(receipt.path, receipt.body, receipt.headers));
  await succeeds(service.post(`${poster}/rollback`, { iterationIndex: 3 }));

  const comfy = (changes) => pngWith({ prompt: comfyGraph(changes) });
  await importFiles(service, 'studio', [
    ['00001.png', generated('a walrus')],
    ...[2, 3, 4].map((seed) => [`0000${seed}.png`, generated('a walrus in a top hat', seed)]),
  ]);
  await importFiles(service, 'graphs', [
    ['ComfyUI_00001_.png', comfy()],
    [
      'ComfyUI_00002_.png',
      comfy({ good: encode('a heron in reeds'), sampler: sampler({ cfg: 4 }) }),
    ],
  ]);

  await service.record('twin', { prompt: 'a lighthouse', image: shared, timestamp: minute(6) });
  await succeeds(service.post('/sessions', { id: 'empty' }));
  await service.record('deleted', 'a forgotten armadillo');
  await succeeds(service.delete('/sessions/deleted'));
  if (version !== '0.1.0') await addSinceSecondRelease(service);
  return { ...receipt, index };
}

/** Ratings, notes, edits with their inputs, revised prompts, changed parents, moves and sidecars. */
async function addSinceSecondRelease(service) {
  const editOf = (index) => ({ operation: 'edit', inputs: [{ role: 'source', index }] });
  const steps = [
    { prompt: 'a teapot on a table', revisedPrompt: 'A porcelain teapot on an oak table.' },
    { prompt: 'add a sparrow', ...editOf(0) },
    {
      prompt: 'add a candle',
      operation: 'edit',
      inputs: [
        { role: 'source', index: 1 },
        { role: 'reference', index: 0 },
      ],
    },
    { prompt: 'a violin in a window', newRoot: true },
    { prompt: 'add a curtain', ...editOf(3) },
    { prompt: 'a teapot in the snow' },
  ];
  for (const [index, step] of steps.entries()) {
    const image = await png(`retouch ${index}`, 16, 12);
    await service.record('retouch', { ...step, image, timestamp: minute(10 + index) });
  }
  const change = (index, fields) =>
    succeeds(service.patch(`/sessions/retouch/iterations/${index}`, fields));
  await change(1, { rating: -1 });
  await change(2, { rating: 5, note: 'For the brochure, “página 2”' });
  await change(4, { rating: 3, note: 'Ask about the varnish' });
  await change(5, { parentIndex: 0 });
  await succeeds(service.post('/sessions/retouch/moves', { indices: [3, 4], to: 'moved' }));

  await importFiles(service, 'sidecars', [
    ['kite.png', bare('kite')],
    ['kite.txt', 'a kite over dunes\nSteps: 12, Sampler: Euler, CFG scale: 5, Seed: 77'],
    ['crane.png', generated('a paper crane', 78)],
    ['crane.png.xmp', '<rdf:Description xmp:Rating="4"/>'],
  ]);
}

/** Every session with its iterations, as REST shows them. An erased one is its error's code. */
export async function storedSessions(service) {
  const sessions = {};
  for (const { id } of (await succeeds(service.get('/sessions'))).items) {
    const session = await succeeds(service.get(`/sessions/${id}`));
    const iterations = [];
    for (let index = 0; index < session.iterationCount; index++) {
      const path = `/sessions/${id}/iterations/${index}`;
      const { body, data } = await service.get(path);
      const image = await service.get(`${path}/image`);
      const servedHash = image.status === 200 ? sha256(image.bytes) : null;
      iterations.push(data ? { ...data, servedHash } : body.code);
    }
    sessions[id] = { ...session, iterations };
  }
  return JSON.parse(JSON.stringify(sessions).replaceAll(service.url, ''));
}

const REFERENCES = {
  poster: [
    ...['latest', '@current', '@previous', '@client-pick', '@night', '2', 'zeppelin'],
    ...['sunset', 'thundrestorm', 'sailboat', 'farol', '灯台'],
  ],
  studio: ['top hat', 'first'],
  graphs: ['reeds'],
  retouch: ['porcelain', 'candle', 'sparrow candle', 'rating:5', 'snow'],
  moved: ['curtain'],
  sidecars: ['dunes', 'rating:4'],
};
const SEARCHES = [
  ...['lighthouse', 'walrsu', 'heron', 'zeppelin', 'armadillo'].map((q) => ({ q })),
  ...[{ label: 'night' }, { model: 'sdxl' }, { seed: '18446744073709551615' }, { seed: '3' }],
];
const SEARCHES_SINCE_SECOND_RELEASE = ['porcelain', 'violin', 'rating:>3', 'seed:77'];

/** The answers that rest on the stored index. Matches are sorted, as ranking is free to improve. */
export async function lookUps(service) {
  const answers = {};
  const ids = (await succeeds(service.get('/sessions'))).items.map(({ id }) => id);
  for (const id of Object.keys(REFERENCES).filter((id) => ids.includes(id))) {
    for (const reference of REFERENCES[id]) {
      const { body, data } = await service.get(`/sessions/${id}/resolve`, { reference });
      answers[`resolve ${id} ${reference}`] = data?.resolvedIndex ?? body.code;
    }
  }
  const later = ids.includes('retouch') ? SEARCHES_SINCE_SECOND_RELEASE : [];
  for (const query of [...SEARCHES, ...later.map((q) => ({ q }))]) {
    const { items } = await succeeds(service.get('/search', query));
    const found = items.map(({ sessionId, index }) => `${sessionId} ${index}`);
    answers[`search ${new URLSearchParams(query)}`] = found.sort();
  }
  return answers;
}
