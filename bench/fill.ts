// Fills a library through the services of a build, this one or a release's. Its orders come as JSON
// on stdin: the build's `root`, `prompts`, and `sessions` as `{id, size, number}`.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { noise } from '../test/support/pictures.js';
import { comfyGraphOf } from './comfy-graph.js';
import { withText } from './pictures.js';
import { usedHistory } from './used-history.js';

const BATCH = 4096;
const SIDE = 32;

const { root, prompts, sessions } = await json(process.stdin);
const dist = join(root, 'dist');
const modules = readdirSync(dist, { recursive: true });
/** By its file's name alone, as each build may keep it in another folder. */
const pathOf = (name) =>
  join(
    dist,
    modules.find((path) => basename(path) === `${name}.js`),
  );
const built = (name) => import(pathToFileURL(pathOf(name)).href);
const { parseSettings } = await built('parse-settings');
const app = await (await built('create-app')).createApp(parseSettings(process.env));
const provider = async (module, name) => app.get((await built(module))[name]);
const writer = await provider('session-writer.service', 'SessionWriter');
const revisions = await provider('revisions.service', 'RevisionsService');

async function request(method, path, payload) {
  const reply = await app.inject({ method, url: `/api/v1/sessions/${path}`, payload });
  if (reply.statusCode >= 300) throw new Error(`${path} answered ${reply.body}`);
}

async function imageOf(draft) {
  const pixels = await noise(draft.parameters.seed, SIDE, SIDE).png().toBuffer();
  const bytes = withText(pixels, 'prompt', JSON.stringify(comfyGraphOf(draft)));
  const hash = createHash('sha256').update(bytes).digest('hex');
  const size = { byteLength: bytes.length, width: SIDE, height: SIDE };
  return { bytes, facts: { hash, mimeType: 'image/png', ...size } };
}

async function append(id, planned, start) {
  const images = [];
  const drafts = [];
  const indices = [];
  const labels = [];
  for (const [offset, { erased, label, hasGraph, ...draft }] of planned.entries()) {
    if (hasGraph) images.push(await imageOf(draft));
    if (erased) indices.push(start + offset);
    if (label) labels.push([label, start + offset]);
    drafts.push({ ...draft, image: hasGraph ? images.at(-1).facts : null });
  }
  await writer.write(id, { createSession: true, images }, (write) =>
    revisions.append(write, drafts),
  );
  for (const [label, iterationIndex] of labels) {
    await request('PUT', `${id}/labels/${label}`, { iterationIndex });
  }
  if (indices.length > 0) await request('POST', `${id}/erasures`, { indices, apply: true });
}

for (const { id, size, number } of sessions) {
  const history = usedHistory(prompts, size, number);
  for (let start = 0; start < size; start += BATCH) {
    await append(id, history.slice(start, start + BATCH), start);
  }
}
const thumbnails = await provider('thumbnail-maker.service', 'ThumbnailMaker');
while ((await thumbnails.catchUp(1000)) > 0);
// What autovacuum does within a minute, and must not be doing while the clock runs.
const { DataSource } = createRequire(pathOf('main'))('typeorm');
await app.get(DataSource).query('VACUUM ANALYZE');
await app.close();
