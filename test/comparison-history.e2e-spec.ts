import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { comfyGraph, node, sampler } from '../src/generators/generator-file.fixture.js';
import { comfyPicture, filtered, withGraph } from './comparison.fixture.js';
import { run } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let service;

const compare = (sessionId, iterationIndex1, iterationIndex2, options = {}) =>
  service.get(`/sessions/${sessionId}/compare`, {
    iterationIndex1,
    iterationIndex2,
    images: 'none',
    ...options,
  });
const differences = async (...pair) => (await compare(...pair)).data.differences;
const timeline = async (sessionId) =>
  (await service.get(`/sessions/${sessionId}/iterations`)).data.items;

beforeAll(async () => {
  service = await startService();
  const inked = {
    lora: node('LoraLoaderModelOnly', {
      lora_name: 'ink.safetensors',
      strength_model: 0.8000000000000003,
      model: ['loader', 0],
    }),
    sampler: sampler({ model: ['lora', 0] }),
  };
  for (const changes of [filtered([0, 1]), filtered([0, 2]), { ...filtered([0, 2]), ...inked }]) {
    await service.record('graphs', { image: await comfyPicture(changes) });
  }
  const edit = (prompt, parentIndex) => ({ prompt, operation: 'edit', parentIndex });
  await service.record(
    'edits',
    'a cabin by a lake',
    edit('make the sky darker', 0),
    edit('add a boat', 1),
    edit('add fog', 1),
    edit('light the windows', 3),
  );
});
afterAll(() => service.stop());

describe('workflows', () => {
  it('show a change that no setting holds, in the comparison and the timeline', async () => {
    expect(await differences('graphs', 0, 1)).toMatchObject({
      parametersChanged: false,
      workflowChanges: [
        { kind: 'changed', node: 'ToneCurve', input: 'curve.points', from: [0, 1], to: [0, 2] },
      ],
      summary: 'Same prompt; ToneCurve curve.points [0,1] → [0,2].',
      warnings: [],
    });
    expect((await timeline('graphs')).map(({ change }) => change)).toEqual([
      'first iteration',
      'ToneCurve curve.points [0,1] → [0,2]',
      'added LoRA ink at 0.8',
    ]);
  });

  it('are shown by the command, without float noise', async () => {
    const { stdout } = await run(['compare', 'graphs', '0', '2'], service.library.env);
    expect(stdout).toContain('LoRAs\n  + ink.safetensors: 0.8\n');
    expect(stdout).toContain('~ ToneCurve curve.points: [0,1] → [0,2]');
    expect(stdout).not.toContain('0.80');
  });

  it('that differ only in a loose node are no change, and the same pixels no other picture', async () => {
    const graphs = [comfyGraph(), comfyGraph({ loose: node('Note', { text: 'later' }) })];
    const pixels = await png('same');
    await service.record('tidied', ...graphs.map((graph) => ({ image: withGraph(pixels, graph) })));
    expect(await differences('tidied', 0, 1)).toMatchObject({
      workflowChanges: [],
      summary: 'No recorded change.',
      warnings: [],
    });
  });

  it('are left out when a side has none', async () => {
    await service.record('plain', { prompt: 'a heron', image: await png('plain') });
    expect(await differences('graphs', 0, 0, { sessionId2: 'plain' })).not.toHaveProperty(
      'workflowChanges',
    );
  });

  it('are said to be uncompared when a file is lost', async () => {
    const images = await Promise.all([comfyPicture(filtered([5])), comfyPicture(filtered([6]))]);
    await service.record('lost', ...images.map((image) => ({ image })));
    const hash = sha256(images[0]);
    await rm(join(service.library.dataDir, 'images', hash.slice(0, 2), hash));
    const { summary, warnings } = await differences('lost', 0, 1);
    expect(summary).toBe('Same prompt and settings; the workflows were not compared.');
    expect(warnings[0]).toContain('missing from the image store');
  });
});

describe('sessionId2', () => {
  it('compares across sessions, also at one index, and gives no path', async () => {
    await service.record('other', { image: await comfyPicture(filtered([3])) });
    const { data } = await compare('graphs', 0, 0, { sessionId2: 'other', visual: true });
    expect(data.iteration2.imageUrl).toContain('/sessions/other/iterations/0/');
    expect(data.differences.workflowChanges).toMatchObject([{ to: [3] }]);
    expect(data.differences).not.toHaveProperty('path');
    expect((await fetch(data.differences.visual.heatmapUrl)).status).toBe(200);
  });

  it.each([
    ['graphs', 0, 'SAME_ITERATION'],
    ['nowhere', 0, 'SESSION_NOT_FOUND'],
    ['edits', 5, 'INDEX_OUT_OF_BOUNDS'],
    ['../x', 0, 'VALIDATION_FAILED'],
  ])('of %s at %d gives %s', async (sessionId2, index, code) => {
    expect((await compare('graphs', 0, index, { sessionId2 })).body.code).toBe(code);
  });
});

describe('images=attached', () => {
  it('leaves each image empty, and still shows both pictures over MCP', async () => {
    const host = await overHttp(service.url, { query: '?images=attached' });
    const input = { sessionId: 'graphs', iterationIndex1: 0, iterationIndex2: 1 };
    const { data, images } = await host.call('compare-iterations', input);
    await host.close();
    expect([data.iteration1.image, data.iteration2.image, images.length]).toEqual(['', '', 2]);
    expect(data.differences.workflowChanges).toHaveLength(1);
    // About three characters of JSON make a token.
    expect(JSON.stringify(data).length).toBeLessThan(2_000);
    expect((await compare('graphs', 0, 1, { images: 'attached' })).data.iteration1.image).toBe('');
  });
});

describe('the path', () => {
  const step = (index, instruction) => ({ index, change: `applied "${instruction}"` });

  it('leads back to the common ancestor and on, and the summary names the instructions', async () => {
    expect(await differences('edits', 2, 4)).toMatchObject({
      path: {
        ancestorIndex: 1,
        undone: [step(2, 'add a boat')],
        applied: [step(3, 'add fog'), step(4, 'light the windows')],
      },
      summary: 'Undid "add a boat"; applied "add fog" and "light the windows".',
    });
  });

  it('is one step between a parent and its child', async () => {
    const steps = [step(3, 'add fog')];
    expect((await differences('edits', 1, 3)).path).toEqual({
      ancestorIndex: 1,
      undone: [],
      applied: steps,
    });
    expect((await differences('edits', 3, 1)).path).toEqual({
      ancestorIndex: 1,
      undone: steps,
      applied: [],
    });
  });

  it('passes over erased iterations, as the timeline does', async () => {
    const prompts = [
      'owl',
      'owl, ink',
      'owl, ink, fog',
      { prompt: 'owl, ink, snow', parentIndex: 1 },
    ];
    await service.record('erased', ...prompts);
    await service.delete('/sessions/erased/iterations/1');
    expect((await differences('erased', 2, 3)).path).toEqual({
      ancestorIndex: 0,
      undone: [{ index: 2, change: 'since iteration 0: added "ink" and "fog"' }],
      applied: [{ index: 3, change: 'since iteration 0: added "ink" and "snow"' }],
    });
    expect((await timeline('erased')).map(({ ancestorIndex }) => ancestorIndex)).toEqual([
      null,
      0,
      0,
    ]);
  });

  it('says that an erased edit lies between two pictures', async () => {
    const edits = ['add fog', 'add a boat'].map((prompt) => ({ prompt, operation: 'edit' }));
    await service.record('gap', 'a lake', ...edits);
    await service.delete('/sessions/gap/iterations/1');
    expect((await differences('gap', 0, 2)).summary).toBe(
      'Applied "add a boat"; by way of 1 erased step.',
    );
  });

  it('has no ancestor between two roots', async () => {
    await service.record('roots', 'owl', 'owl, ink', { prompt: 'fox', newRoot: true });
    const { path } = await differences('roots', 1, 2);
    expect([path.ancestorIndex, path.undone.length, path.applied]).toEqual([
      null,
      2,
      [{ index: 2, change: 'fresh start' }],
    ]);
  });

  it('is capped, and says so', async () => {
    const edits = Array.from({ length: 25 }, (_, at) => ({
      prompt: `step ${at + 1}`,
      operation: 'edit',
    }));
    await service.record('long', 'owl', ...edits);
    const { path, warnings, summary } = await differences('long', 0, 25);
    expect(path).toMatchObject({ ancestorIndex: 0, undone: [], truncated: true });
    expect([path.applied.length, path.applied[0]]).toEqual([20, step(6, 'step 6')]);
    expect(warnings).toEqual([expect.stringContaining('25 steps')]);
    expect(summary).toBe('Applied many edits, among them "step 24" and "step 25".');
  });
});
