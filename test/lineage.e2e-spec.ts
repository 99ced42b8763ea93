import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { comfyGraph, node, pngWith, sampler } from '../src/generators/generator-file.fixture.js';
import { bare, generated, iterationsOf, writeFiles } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { run } from './support/command.js';
import { png, sha256 } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service, root;
beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'lineage-'));
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: root } });
});
afterAll(() => Promise.all([service?.stop(), rm(root, { recursive: true })]));

/** A ComfyUI img2img of a picture that it knows by name, and perhaps by its bytes. */
function madeFrom(image, bytes) {
  const graph = comfyGraph({
    load: { ...node('LoadImage', { image }), ...(bytes && { is_changed: [sha256(bytes)] }) },
    encoded: node('VAEEncode', { pixels: ['load', 0] }),
    sampler: sampler({ latent_image: ['encoded', 0], denoise: 0.5 }),
  });
  return pngWith({ prompt: JSON.stringify(graph) });
}

async function bringIn(sessionId, files) {
  const folder = await writeFiles(join(root, sessionId), files);
  await service.post(`/sessions/${sessionId}/imports`, { paths: [folder] });
  return iterationsOf(service, sessionId);
}

describe('imported pictures', () => {
  it('hang off their source, even where the times of the files say otherwise', async () => {
    const source = generated('a castle');
    const items = await bringIn('times', {
      'sub/up.png': [madeFrom('renamed.png', source), 1],
      'other.png': [generated('a bowl of fruit'), 2],
      'castle.png': [source, 3],
    });
    const [castle, up] = ['castle.png', 'sub/up.png'].map((path) =>
      items.find((item) => item.source.path === path),
    );
    expect(up).toMatchObject({
      operation: 'img2img',
      parentIndex: castle.index,
      parentBy: 'source',
      inputs: [
        {
          role: 'source',
          fileName: 'renamed.png',
          sessionId: 'times',
          index: castle.index,
          matchedBy: 'hash',
        },
      ],
    });
  });

  it('are linked to a source that arrives later in another session, until it is erased', async () => {
    const source = generated('a late one');
    const inputOf = async () => (await iterationsOf(service, 'early'))[0].inputs[0];
    await bringIn('early', { 'a.png': madeFrom('late.png', source) });
    expect(await inputOf()).toMatchObject({ sessionId: null, index: null, matchedBy: null });
    await bringIn('late', { 'whatever.png': source });
    expect(await inputOf()).toMatchObject({ sessionId: 'late', index: 0, matchedBy: 'hash' });
    await service.delete('/sessions/late/iterations/0');
    await bringIn('namesake', { 'late.png': bare('namesake') });
    expect(await inputOf()).toMatchObject({ sessionId: null, imageHash: sha256(source) });
  });

  it('are linked by name only while one picture has it', async () => {
    const inputOf = async () => (await iterationsOf(service, 'named'))[1].inputs[0];
    await bringIn('named', {
      'pose.png': [bare('pose'), 1],
      'b.png': [madeFrom('in/pose.png [output]'), 2],
    });
    await bringIn('copy', { 'pose.png': bare('pose') });
    expect(await inputOf()).toMatchObject({ sessionId: 'named', index: 0, matchedBy: 'name' });
    await bringIn('rival', { 'pose.png': bare('another pose') });
    expect(await inputOf()).toMatchObject({ sessionId: null, matchedBy: null });
  });

  it('go on from the recipe that they continue, also in a later import', async () => {
    await bringIn('evening', {
      'a.png': [generated('a stone castle on a green hill'), 1],
      'b.png': [generated('portrait of an old sailor'), 2],
    });
    const items = await bringIn('evening', {
      'c.png': [generated('a stone castle on a green hill, fog'), 3],
    });
    expect(items.map(({ parentIndex, parentBy }) => [parentIndex, parentBy])).toEqual([
      [null, null],
      [0, 'order'],
      [0, 'recipe'],
    ]);
  });
});

describe('once the newest iteration is gone', () => {
  const EVENING = {
    'a.png': [generated('a stone castle on a hill'), 1],
    'b.png': [generated('a dragon in its cave'), 2],
    'c.png': [generated('a stone castle on a hill, fog'), 3],
  };
  const NEXT = { 'd.png': [generated('a dragon in its cave, smoke'), 4] };

  it.each([
    ['erasures', { apply: true }],
    ['moves', { to: 'elsewhere' }],
  ])('by %s, an import does not take that for a rollback', async (route, body) => {
    await bringIn(route, EVENING);
    await service.post(`/sessions/${route}/${route}`, { indices: [2], ...body });
    expect((await bringIn(route, NEXT)).at(-1)).toMatchObject({
      parentIndex: 1,
      parentBy: 'recipe',
    });
  });

  it('a recording goes on from its parent, and calls that a guess', async () => {
    await bringIn('guess', EVENING);
    await service.delete('/sessions/guess/iterations/2');
    expect(await service.record('guess', 'next')).toMatchObject([
      { parentIndex: 0, parentBy: 'order' },
    ]);
  });

  it('the rollback that it came from still holds', async () => {
    await bringIn('back', EVENING);
    await service.post('/sessions/back/rollback', { iterationIndex: 0 });
    await service.record('back', 'a bad try', 'a worse one');
    await service.post('/sessions/back/erasures', { indices: [3, 4], apply: true });
    expect((await bringIn('back', NEXT)).at(-1)).toMatchObject({
      parentIndex: 0,
      parentBy: 'given',
    });
  });
});

describe('a recording', () => {
  it("keeps no folder in an input's name", async () => {
    const inputs = [{ role: 'reference', index: 0, fileName: 'C:\\Users\\me/pose.png' }];
    const [, second] = await service.record('folders', 'a', { prompt: 'b', inputs });
    expect(second.inputs[0].fileName).toBe('pose.png');
  });

  it('takes its parent from its source, a rollback or the caller', async () => {
    const edit = {
      operation: 'edit',
      revisedPrompt: 'A darker sky.',
      inputs: [{ role: 'source', index: 0 }],
    };
    await service.record(
      'parents',
      'a',
      'b',
      { prompt: 'darker', ...edit },
      { prompt: 'c', newRoot: true },
    );
    await service.post('/sessions/parents/rollback', { iterationIndex: 1 });
    await service.record('parents', 'd', { prompt: 'e', ...edit, parentIndex: 3 });
    const items = await iterationsOf(service, 'parents');
    expect(items.map(({ parentIndex, parentBy }) => `${parentIndex} ${parentBy}`)).toEqual([
      'null null',
      '0 order',
      '0 source',
      'null given',
      '1 given',
      '3 given',
    ]);
    expect(items[2]).toMatchObject({
      ...edit,
      inputs: [{ sessionId: 'parents', matchedBy: 'given' }],
    });
  });

  it.each([
    [{ newRoot: true, parentIndex: 0 }, /not both/],
    [{ operation: 'paint' }, /operation must be one of/],
    [{ inputs: [{ role: 'source', index: 99 }] }, /out of bounds/],
    [{ inputs: [{ role: 'source' }] }, /either an index or a picture/],
    [{ inputs: [{ role: 'hat', index: 0 }] }, /role must be one of/],
    [{ inputs: [{ role: 'mask', image: 'aGVsbG8=' }] }, /^inputs\[0\]/],
    [{ inputs: [{ role: 'mask', imagePath: '/etc/hostname' }] }, /PENTIMENTO_IMPORT_ROOTS/],
    [{ inputs: [3] }, /list of at most 16 objects/],
    [{ inputs: Array(17).fill({ role: 'source', index: 0 }) }, /at most 16/],
  ])('refuses bad request %#, and records nothing', async (fields, sentence) => {
    const [{ index }] = await service.record('refused', 'a');
    await expect(service.record('refused', { prompt: 'b', ...fields })).rejects.toThrow(
      new RegExp(sentence.source.replace('^', ': ')),
    );
    expect((await service.get('/sessions/refused')).data.iterationCount).toBe(index + 1);
  });

  it("lays settings over the file's when asked, and warns of a size that is not the picture's", async () => {
    const given = { image: generated('a'), parameters: { steps: 50, client: 'Ada' } };
    const [merged, replaced] = await service.record(
      'merged',
      { ...given, mergeParameters: true },
      {
        ...given,
        dimensions: { width: 300, height: 200 },
      },
    );
    expect(merged).toMatchObject({
      parameters: { steps: 50, client: 'Ada', cfgScale: 7 },
      warnings: [],
    });
    expect(replaced.parameters).toEqual(given.parameters);
    expect(replaced.warnings).toEqual([
      expect.stringContaining('300 × 200'),
      expect.stringContaining('already'),
    ]);
  });
});

it('keeps, exports, checks and collects the pictures that a caller gives', async () => {
  const [image, mask] = [await png('result'), await png('given mask')];
  const folder = await writeFiles(join(root, 'given'), {
    'r.png': image,
    'r.txt': 'a gull',
    'm.png': mask,
  });
  const checked = async () => (await service.get('/verification')).data.counts;
  const before = await checked();
  const args = [
    'record',
    'kept',
    join(folder, 'r.png'),
    '--input',
    `mask=${join(folder, 'm.png')}`,
  ];
  expect(
    (await run([...args, '--operation', 'inpaint'], { PENTIMENTO_URL: service.url })).code,
  ).toBe(0);
  await service.patch('/sessions/kept/iterations/0', { rating: 2, note: 'soft edge' });
  const recorded = await iterationsOf(service, 'kept');
  expect(recorded).toMatchObject([
    { prompt: 'a gull', inputs: [{ role: 'mask', fileName: 'm.png', imageHash: sha256(mask) }] },
  ]);
  expect(await checked()).toEqual({ ...before, checked: before.checked + 2 });

  const { bytes } = await service.get('/archive', { sessionId: 'kept' });
  await service.delete('/sessions/kept?permanent=true');
  expect(await checked()).toEqual(before);
  await service.post('/archive', bytes, TAR);
  expect(await iterationsOf(service, 'kept')).toEqual(recorded);
  expect(Buffer.from(await (await fetch(recorded[0].inputs[0].imageUrl)).arrayBuffer())).toEqual(
    mask,
  );
  expect((await service.post('/sessions/kept/rereads', {})).data).toMatchObject({
    examined: 1,
    items: [],
  });
  expect((await service.post('/archive', bytes, TAR)).data.sessions).toMatchObject([
    { outcome: 'unchanged' },
  ]);

  await service.post(
    '/sessions/other/iterations',
    form({ image: await png('second'), reference: mask }),
  );
  await service.delete('/sessions/kept/iterations/0?permanent=true');
  expect((await service.get('/sessions/other/iterations/0/image?input=0')).bytes).toEqual(mask);
});

describe('a sidecar that comes after its picture', () => {
  it('fills the iteration in, and the search with it', async () => {
    await bringIn('sidecar', { 'a.png': bare('late sidecar') });
    expect(await bringIn('sidecar', { 'a.txt': 'a narwhal' })).toMatchObject([
      { prompt: 'a narwhal' },
    ]);
    expect(
      (await service.get('/sessions/sidecar/resolve', { reference: 'narwhal' })).data.resolvedIndex,
    ).toBe(0);
  });

  it('does so when it is uploaded alone, but never over what was given', async () => {
    await service.post(
      '/sessions/alone/iterations',
      form({ image: [bare('alone'), 'x.png'], prompt: 'mine' }),
    );
    const sidecar = Buffer.from('theirs\nSteps: 9, Sampler: Euler, CFG scale: 7, Seed: 1');
    await service.post('/sessions/alone/imports', form({ files: [sidecar, 'x.txt'] }));
    expect(await iterationsOf(service, 'alone')).toMatchObject([
      { prompt: 'mine', parameters: { steps: 9 } },
    ]);
  });
});

it.each(['the parent of #2', 'the parent of the heron', 'one before #2'])(
  'passes over an erased iteration for "%s"',
  async (reference) => {
    const id = `gap-${reference.length}`;
    await service.record(id, 'a pond', 'a carp', 'a heron');
    await service.delete(`/sessions/${id}/iterations/1`);
    const { data } = await service.get(`/sessions/${id}/resolve`, { reference });
    expect(data.resolvedIndex).toBe(0);
  },
);
