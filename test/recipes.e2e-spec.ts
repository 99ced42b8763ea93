import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  comfyGraph,
  comfyWorkflow,
  INFOTEXT,
  png,
  pngWith,
} from '../src/generators/generator-file.fixture.js';
import { iterationsOf } from './import.fixture.js';
import { run } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { startService } from './support/service.js';

/** With what parsing and printing would change: a 64-bit seed, `1.0` and an escape. */
const asPythonWrites = (graph, odd) =>
  JSON.stringify(graph, null, 1)
    .replace(/\b7,/, '18446744073709551615,')
    .replace('6.5', '1.0')
    .replace('{', `{"n\\u00e9 NaN": ${odd},`);
const API = asPythonWrites(comfyGraph(), 'null').replace(/\n \}\n\}$/, '}\n}');
const WORKFLOW = asPythonWrites(comfyWorkflow([]), 'null');
const HELD_API = asPythonWrites(comfyGraph(), 'NaN')
  .replace('"class_type"', '"is_changed": [NaN, "a}b"], "class_type"')
  .replace(/\n \}\n\}$/, ', "is_changed": NaN}\n}');
const HELD_WORKFLOW = asPythonWrites(comfyWorkflow([]), 'NaN');

let service, folder;
beforeAll(async () => {
  service = await startService();
  folder = await mkdtemp(join(tmpdir(), 'pentimento-'));
  await service.record(
    'way',
    { image: pngWith({ prompt: HELD_API, workflow: HELD_WORKFLOW }) },
    { image: pngWith({ parameters: INFOTEXT }) },
    { prompt: 'a crane', parameters: { quality: 'high', nested: { on: true } } },
    {
      image: pngWith({
        comment: `{"version": 1, "Workflow": ${HELD_WORKFLOW}, "prompt": ${JSON.stringify(HELD_API)}}`,
      }),
    },
  );
});
afterAll(() => Promise.all([service?.stop(), rm(folder, { recursive: true })]));

const command = (...args) => run(args, { PENTIMENTO_URL: service.url });
const fetchRecipe = (index, format, id = 'way') =>
  fetch(
    `${service.url}/api/v1/sessions/${id}/iterations/${index}/recipe${format ? `?format=${format}` : ''}`,
  );
const textOf = async (...args) => (await fetchRecipe(...args)).text();
const recipeOf = ({ prompt, parameters }) => ({ prompt, parameters });

it.each([0, 3])("gives ComfyUI's graphs from file %d as JSON that can be queued", async (index) => {
  expect(await textOf(index, 'comfyui-api')).toBe(API);
  expect(await textOf(index, 'comfyui-workflow')).toBe(WORKFLOW);
  expect((await fetchRecipe(index)).headers.get('content-disposition')).toBe(
    `attachment; filename="way-${index}.comfyui-workflow.json"`,
  );
});

it('gives a graph that came in a sidecar', async () => {
  await writeFile(join(folder, 'bare.png'), png());
  await writeFile(join(folder, 'bare.json'), API);
  await command('record', 'beside', join(folder, 'bare.png'));
  expect(await textOf(0, undefined, 'beside')).toBe(API);
});

it.each([0, 1, 2])('gives texts from which iteration %d is recorded again', async (index) => {
  const original = (await iterationsOf(service, 'way'))[index];
  const id = `again-${index}`;
  await service.record(id, { image: pngWith({ parameters: await textOf(index, 'a1111') }) });
  await service.post(`/sessions/${id}/iterations`, JSON.parse(await textOf(index, 'json')));
  expect((await iterationsOf(service, id)).map(recipeOf)).toEqual(
    [original, original].map(recipeOf),
  );
});

it.each([
  [
    1,
    'comfyui-api',
    404,
    {
      error: expect.stringContaining('it has a1111, json'),
      details: { formats: ['a1111', 'json'] },
    },
  ],
  [2, 'comfyui-workflow', 404, { code: 'NOT_FOUND' }],
  [
    0,
    'yaml',
    400,
    { error: expect.stringContaining('comfyui-workflow, comfyui-api, a1111, json') },
  ],
  [9, 'json', 404, { code: 'INDEX_OUT_OF_BOUNDS' }],
])('refuses iteration %d as %s', async (index, format, status, body) => {
  const response = await fetchRecipe(index, format);
  expect([response.status, await response.json()]).toMatchObject([status, body]);
});

it('is named, in each format that the iteration has, by a rollback', async () => {
  const mcp = await overHttp(service.url);
  try {
    const recipes = async (iterationIndex) =>
      (await mcp.call('rollback-iteration', { sessionId: 'way', iterationIndex })).data.recipes;
    expect((await recipes(2)).map(({ format }) => format)).toEqual(['a1111', 'json']);
    const links = await recipes(0);
    expect(links.map(({ format }) => format)).toEqual([
      'comfyui-workflow',
      'comfyui-api',
      'a1111',
      'json',
    ]);
    expect(await (await fetch(new URL(links[1].url, service.url))).text()).toBe(API);
  } finally {
    await mcp.close();
  }
});

describe('the command', () => {
  it('prints the recipe of a reference, or says which formats there are', async () => {
    expect((await command('recipe', 'way', 'first', '--format', 'comfyui-api')).stdout).toBe(API);
    expect(await command('recipe', 'way', 'the', 'crane', '--format', 'comfyui-api')).toMatchObject(
      {
        code: 1,
        stdout: '',
        stderr: expect.stringContaining('it has a1111, json'),
      },
    );
  });

  it('writes only JSON into a .json file', async () => {
    const out = join(folder, 'crane.json');
    const asText = await command('recipe', 'way', '2', '--format', 'a1111', '--out', out);
    expect([asText.code, asText.stderr]).toEqual([1, expect.stringContaining('not JSON')]);
    await command('recipe', 'way', '2', '--out', out);
    expect(JSON.parse(await readFile(out, 'utf8'))).toMatchObject({ prompt: 'a crane' });
  });

  it('saves it, and replaces a file only when told to', async () => {
    const out = join(folder, 'workflow.json');
    await writeFile(out, 'mine');
    expect((await command('recipe', 'way', '0', '--out', out)).stderr).toContain('--force');
    expect(await readFile(out, 'utf8')).toBe('mine');
    await command('recipe', 'way', '0', '--out', out, '--force');
    expect(await readFile(out, 'utf8')).toBe(WORKFLOW);
  });
});
