import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import sharp from 'sharp';
import {
  chunk,
  comfyGraph,
  node,
  pngWith,
  sampler,
} from '../src/generators/generator-file.fixture.js';
import { iterationsOf, writeFiles } from './import.fixture.js';
import { run } from './support/command.js';
import { noise, plain } from './support/pictures.js';
import { startService } from './support/service.js';

let service, root;
beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'inputs-'));
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: root } });
});
afterAll(() => Promise.all([service?.stop(), rm(root, { recursive: true })]));

async function bringIn(sessionId, files) {
  const folder = await writeFiles(join(root, sessionId), files);
  return (await service.post(`/sessions/${sessionId}/imports`, { paths: [folder] })).data;
}

const scene = (seed) => noise(seed, 8, 8).resize(128, 128).png().toBuffer();

/** The picture with a square painted over, saved with the graph of a mask editor's inpaint. */
async function inpaint(source, copy, colour, left = 0) {
  const input = await plain(colour, 40, 40).png().toBuffer();
  const painted = await sharp(source)
    .composite([{ input, left, top: 8 }])
    .linear(1, 3)
    .png()
    .toBuffer();
  const graph = comfyGraph({
    load: node('LoadImage', { image: `${copy} [input]` }),
    encoded: node('VAEEncodeForInpaint', { pixels: ['load', 0], mask: ['load', 1] }),
    sampler: sampler({ latent_image: ['encoded', 0] }),
  });
  const text = chunk('tEXt', 'prompt\0', JSON.stringify(graph));
  return Buffer.concat([painted.subarray(0, -12), text, painted.subarray(-12)]);
}

it("links a mask editor's inpaint to the picture whose pixels it kept", async () => {
  const source = await scene(1);
  const first = await inpaint(source, 'clipspace/clipspace-mask-12.5.png', 'red');
  await bringIn('masks', {
    'castle.png': [source, 1],
    'other.png': [await scene(2), 2],
    'first.png': [first, 3],
    'retry.png': [await inpaint(source, 'clipspace/clipspace-painted-masked-2.png', 'blue'), 4],
    'further.png': [await inpaint(first, 'clipspace-painted-masked-3.png', 'green', 80), 5],
    'photo.png': [await inpaint(await scene(3), 'clipspace-painted-masked-4.png', 'white'), 6],
  });
  const items = (await iterationsOf(service, 'masks')).slice(2);
  expect(items.map(({ inputs }) => inputs[0].index)).toEqual([0, 0, 2, null]);
  expect(items[0]).toMatchObject({
    operation: 'inpaint',
    parentIndex: 0,
    parentBy: 'source',
    inputs: [
      { role: 'source', fileName: 'castle.png' },
      { role: 'mask', fileName: 'clipspace-mask-12.5.png' },
    ],
  });
  expect((await service.post('/sessions/masks/rereads', {})).data.items).toEqual([]);

  const image = await inpaint(source, 'clipspace-painted-masked-5.png', 'black');
  expect(await service.record('masks', { image })).toMatchObject([
    { parentIndex: 0, parentBy: 'source' },
  ]);
});

it("skips InvokeAI's intermediate images, and says why", async () => {
  const edge = (from, to, field) => ({
    source: { node_id: from },
    destination: { node_id: to, field },
  });
  const nodes = {
    about: { type: 'core_metadata', is_intermediate: true },
    decode: { type: 'l2i', is_intermediate: true },
    resize: { type: 'img_resize', is_intermediate: false },
  };
  const edges = [edge('decode', 'resize', 'image')];
  const invokeai_graph = { nodes, edges: [...edges, edge('about', 'resize', 'metadata')] };
  const report = await bringIn('invoke', {
    'result.png': pngWith({ invokeai_graph, invokeai_metadata: { positive_prompt: 'a heron' } }),
    'step.png': pngWith({ invokeai_graph }),
    'workflow.png': pngWith({ invokeai_graph: { nodes, edges } }),
    [`intermediate/${crypto.randomUUID()}.png`]: pngWith({}),
  });
  expect(report).toMatchObject({ counts: { imported: 2, failed: 0 }, skipped: 2 });
  expect(report.files.find(({ name }) => name.endsWith('step.png'))).toMatchObject({
    status: 'skipped',
    reason: expect.stringContaining('intermediate'),
  });
});

it('sorts a folder with an inpaint, an intermediate and a video, and follows a later rating', async () => {
  const tagged = (png, name, text) =>
    Buffer.concat([png.subarray(0, 33), chunk('tEXt', `${name}\0`, text), png.subarray(33)]);
  const source = tagged(
    await scene(7),
    'parameters',
    'a grey heron\nSteps: 20, Sampler: Euler, Seed: 1',
  );
  const painted = await inpaint(source, 'clipspace-painted-masked-7.png', 'red');
  const folder = await writeFiles(join(root, 'mixed'), {
    [`intermediate/${crypto.randomUUID()}.png`]: [pngWith({}), 0],
    'heron.png': [source, 1],
    'painted.png': [painted, 2],
    'film.mp4': 'x',
  });
  const importFolder = async (...flags) =>
    JSON.parse((await run(['import', folder, '--json', ...flags], service.library.env)).stdout)
      .data;

  expect(await importFolder('--session', 'mixed')).toMatchObject({
    counts: { imported: 2, failed: 0 },
    skipped: 2,
    videos: 1,
  });
  const rating = '<x:xmpmeta xmlns:x="adobe:ns:meta/"><a xmp:Rating="4"/></x:xmpmeta>';
  await writeFiles(folder, { 'painted.png': [tagged(painted, 'XML:com.adobe.xmp', rating), 9] });
  const again = await importFolder('--split', 'auto');
  expect(again).toMatchObject({ counts: { imported: 0, duplicate: 2 }, skipped: 2 });
  expect(again.files.find(({ status }) => status === 'skipped')).not.toHaveProperty('sessionId');
  expect((await iterationsOf(service, 'mixed'))[1]).toMatchObject({
    rating: 4,
    parentIndex: 0,
    parentBy: 'source',
  });
});
