import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { awayFromMidnight } from './support/midnight.js';
import { startService } from './support/service.js';

let service;

const resolve = async (sessionId, reference, more = {}) =>
  (await service.get(`/sessions/${sessionId}/resolve`, { reference, timeZone: 'UTC', ...more }))
    .body;
/** The index, with a question mark if it is ambiguous; or the error's code. */
const outcome = async (...call) => {
  const { data, code } = await resolve(...call);
  return code ?? (data.ambiguous ? `${data.resolvedIndex}?` : data.resolvedIndex);
};
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

beforeAll(awayFromMidnight);
beforeAll(async () => (service = await startService()));
afterAll(() => service.stop());

describe('in a session with settings, days and a branch', () => {
  beforeAll(async () => {
    const made = (days, prompt, parameters = {}, more = {}) => ({
      prompt,
      timestamp: daysAgo(days),
      parameters: {
        model: 'sd/SDXL_base.safetensors',
        seed: 1,
        steps: 20,
        cfgScale: 7,
        ...parameters,
      },
      ...more,
    });
    const flux = { model: 'flux1-dev', cfgScale: 3.5 };
    await service.record(
      'tower',
      made(8, 'a sailor, glasses'),
      made(8, 'a sailor, glasses, beard', { steps: 50 }),
      made(3, 'a sailor, beard, by Monet', { cfgScale: 11 }),
      made(
        1,
        'a sailor, glasses, fog',
        { seed: 42 },
        { parentIndex: 0, dimensions: { width: 96, height: 64 } },
      ),
      made(1, 'a sailor, glasses, fog, no people, cinema', {
        ...flux,
        loras: [{ name: 'InkWash', weight: 0.6 }],
      }),
      made(0, 'a sailor, glasses, fog, all/1, town square', flux, {
        dimensions: { width: 64, height: 96 },
      }),
    );
    await service.put('/sessions/tower/labels/client-pick', { iterationIndex: 1 });
    await service.patch('/sessions/tower/iterations', { indices: [2], rating: 4 });
  });

  it.each([
    ['seed 42', 3],
    ['the 50 step one', 1],
    ['steps:>20', 1],
    ['the flux one', '5?'],
    ['model:sdxl fog', 3],
    ['with the ink lora', 4],
    ['the lora at 0.6', 4],
    ['the wide one', 3],
    ['size:64x96', 5],
    ['highest cfg', 2],
    ['the fog one with the highest cfg', 3],
    ['the best rated', 2],
    ['rating:>3', 2],
    ["yesterday's cinema", 4],
    ['three days ago', 2],
    ['the beard and glasses from last week', 1],
    ["today's beard", 'NO_MATCH'],
    ['the client pick', 1],
    ['label:client-pick', 1],
    ['label:final', 'INVALID_KEYWORD'],
    ['the last one', 5],
    ['the previous one', 4],
    ['the original', 0],
    ['the parent of #3', 0],
    ['the one before #3', 2],
    ['seed 1 cfg 11', 2],
    ['older than a week, with the beard', 1],
    ['the third one', 2],
    ['before I added fog', 0],
    ['where I removed the glasses', 2],
    ['after switching to flux', 4],
    ['before I changed the model', 3],
    ['before I added the sailor', 'INDEX_OUT_OF_BOUNDS'],
    ['the fog one, but earlier', '4?'],
    ['manet', '2?'],
    ['no people, cinema', 4],
    ['all/1', 5],
    ['the square one', '5?'],
    ['v3', '3?'],
    ['my aunt wants the Monet one for her kitchen', '2?'],
    ['steps:many', 'VALIDATION_FAILED'],
    ['session:tower 3', 3],
    ['session:tower', 'VALIDATION_FAILED'],
    ['session:other 3', 'VALIDATION_FAILED'],
  ])('%j is %j', async (reference, expected) => {
    expect(await outcome('tower', reference)).toBe(expected);
  });

  it.each([
    ['seed 42', 'keyword', 'Read as an iteration with seed 42.'],
    [
      'cinma, by flux',
      'substring',
      "Read as an iteration with 'cinma', with the model 'flux'; took 'cinma' for 'cinema'.",
    ],
    [
      'I want Monet for my kitchen',
      'substring',
      "Read as an iteration with 'monet'; passed over 'kitchen'. Meaning was not tried, as PENTIMENTO_MODEL is none.",
    ],
    ['before I added fog', 'substring', "Read as the parent of the step where 'fog' entered."],
    [
      'fog, highest cfg',
      'substring',
      "Read as the iteration with the highest cfg, among those with 'fog'.",
    ],
    ['v3', 'index', 'Read as index 3, counted from 0; counted from 1 it would be the one before.'],
  ])('says how it read %j', async (reference, referenceType, understood) => {
    const { data } = await resolve('tower', reference);
    expect(data).toMatchObject({ referenceType, understood });
    expect('matchInfo' in data.iteration).toBe(referenceType === 'substring');
  });

  it('offers candidates on a miss, the nearest first', async () => {
    const { details } = await resolve('tower', 'a purple beard');
    expect(details.candidates.map(({ index }) => index).slice(0, 2)).toEqual([2, 1]);
    expect(details.candidates).toHaveLength(6);
    expect(details.candidates[0].words).toEqual(['beard', 'Monet']);
  });
});

it('never takes a real word for a longer one with confidence', async () => {
  await service.record('near', 'a beard');
  expect(await outcome('near', 'bear')).toBe('0?');
});

it('offers the nearest words, in Chinese too, and no small ones', async () => {
  await service.record('words', 'a house', 'hoarse voices', 'sand and sea', '海边的灯塔');
  const nearest = async (text) => (await resolve('words', text)).details.nearestWords;
  expect(await nearest('the horse one')).toEqual(['hoarse', 'house']);
  expect(await nearest('band')).toEqual(['sand']);
  expect(await nearest('灯笼')).toEqual(['灯塔']);
});

it('takes a label in any script, and finds it as it is said', async () => {
  await service.record('scripts', 'a tower', 'a boat', 'a moat');
  const put = (label, iterationIndex) =>
    service.put(`/sessions/scripts/labels/${encodeURIComponent(label)}`, { iterationIndex });
  await put('客户选中', 0);
  await put('gráfica', 1);
  const references = ['@客户选中', '客户选中的那张', 'label:GRÁFICA', 'a que mandei pra grafica'];
  expect(await Promise.all(references.map((text) => outcome('scripts', text)))).toEqual([
    0, 0, 1, 1,
  ]);
  await put('versão-final', 1);
  expect(await outcome('scripts', 'a versão final')).toBe(1);
  for (const label of ['Água', 'gráfica'.normalize('NFD'), 'a\u202eb']) {
    expect((await put(label, 2)).body.code).toBe('VALIDATION_FAILED');
  }
});

it('tells the day in the given zone', async () => {
  await service.record('zoned', { prompt: 'dusk', timestamp: '2026-03-14T23:30:00Z' });
  const inZone = (timeZone) => outcome('zoned', 'on:2026-03-15', { timeZone });
  expect(await inZone('Asia/Kolkata')).toBe(0);
  expect(await inZone('UTC')).toBe('NO_MATCH');
  expect(await inZone('Mars/Olympus')).toBe('VALIDATION_FAILED');
});

it('takes a negation for a reference only where it singles something out', async () => {
  await service.record('negated', 'a tower, no rain', 'a tower', 'a tower in fog');
  expect(await outcome('negated', 'the one without fog')).toBe('1?');
  expect(await outcome('negated', 'the one without rain')).toBe(0);
  expect(await outcome('negated', 'the one without a tower')).toBe('NO_MATCH');
  expect(await outcome('negated', 'no such prompt')).toBe('NO_MATCH');
});

it('follows history past an erased parent, and doubts an event that happened twice', async () => {
  await service.record('twice', 'a hat', 'a hat, rain', 'rain', 'rain, a hat', 'sun');
  await service.delete('/sessions/twice/iterations/1');
  expect(await outcome('twice', 'where I first removed the hat')).toBe(2);
  expect(await outcome('twice', 'where I removed the hat')).toBe('4?');
  expect(await outcome('twice', 'before I added the hat')).toBe(2);
  expect(await outcome('twice', 'before I added rain')).toBe(0);
});

describe('counting among matches', () => {
  beforeAll(() =>
    service.record(
      'counted',
      'towers, light',
      'tower in fog',
      'the fog',
      'a tower',
      'first light, fog',
      '海边的灯塔',
      '灯塔，水彩',
    ),
  );

  it.each([
    ['the first one with fog', 1],
    ['show me the earliest fog picture', 1],
    ['the second fog one', 2],
    ['upscale the second fog one', 2],
    ['the 3rd one with fog', 4],
    ['the fourth one with fog', 'NO_MATCH'],
    ['the second to last one with fog', 2],
    ['the most recent tower', 3],
    ['the first tower without fog', 0],
    ['the first one with a tower', 0],
    ['a primeira com fog', 1],
    ['第一张灯塔', 5],
    ['最后一张灯塔', 6],
    ['最初の灯塔', 5],
    ['the first light', 4],
    ['first tower', 0],
    ['the one with the first tower', 'NO_MATCH'],
    ['the first one with a ship', 'NO_MATCH'],
  ])('%j is %j', async (reference, expected) => {
    const { data, code } = await resolve('counted', reference);
    expect(code ?? data.resolvedIndex).toBe(expected);
  });
});

describe('in a chain of edits', () => {
  const edit = (prompt, more = {}) => ({ prompt, operation: 'edit', ...more });
  const chain = (id) =>
    service.record(
      id,
      'a cabin by a lake',
      edit('add fog'),
      edit('add a canoe'),
      edit('remove the fog'),
      edit('add snow', { parentIndex: 0 }),
    );

  beforeAll(() => chain('cabin'));

  it.each([
    ['cabin', 0],
    ['the cabin with fog', 1],
    ['fog and the canoe', 2],
    ['the canoe without fog', 3],
    ['the fog and the lake', 1],
    ['remove the fog', 3],
    ['where I removed the fog', 3],
    ['the one before the snow', 0],
    ['snow and the canoe', 'NO_MATCH'],
  ])('%j is %j', async (reference, expected) => {
    expect(await outcome('cabin', reference)).toBe(expected);
  });

  it('inherits anew when a step is given another parent, or erased', async () => {
    await chain('changed');
    await service.patch('/sessions/changed/iterations/2', { parentIndex: 0 });
    expect(await outcome('changed', 'fog and the canoe')).toBe('NO_MATCH');
    await service.delete('/sessions/changed/iterations/2');
    expect(await outcome('changed', 'canoe')).toBe('NO_MATCH');
    const { data } = await service.get('/search', { q: 'lake', sessionId: 'changed' });
    expect(data.items.map(({ index }) => index)).toEqual([4, 3, 1, 0]);
  });

  it('finds an edit by what its instruction speaks of', async () => {
    const edits = ['add a pergola', 'fill in the pond', 'remove the shed', 'add snow'];
    await service.record('yard', 'a yard, a pond, a shed', ...edits.map((text) => edit(text)));
    expect(await outcome('yard', 'the pergola without the pond')).toBe('2?');
    expect(await outcome('yard', "today's shed edit")).toBe(3);
  });

  it('finds a revised prompt', async () => {
    await service.record('revised', { prompt: 'a pet', revisedPrompt: 'a tabby kitten' }, 'a pet');
    expect(await outcome('revised', 'tabby')).toBe(0);
  });
});

it('lets a tool take a reference for an index, but not write on an ambiguous one', async () => {
  await service.record('tools', 'a tower', 'a tower in fog', 'a boat');
  const call = async (name, input) => {
    const response = await fetch(`${service.url}/mcp`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name, arguments: { sessionId: 'tools', ...input } },
      }),
    });
    const { result } = JSON.parse(/\{.*\}/s.exec(await response.text())[0]);
    return JSON.parse(result.content[0].text);
  };
  expect((await call('preview-iteration', { reference: 'tower' })).data.index).toBe(1);
  expect(await call('rollback-iteration', { reference: 'tower' })).toMatchObject({
    code: 'VALIDATION_FAILED',
    details: { resolvedIndex: 1, alternatives: [{ index: 0 }] },
  });
  expect(await outcome('tools', '@current')).toBe(2);
  const labelled = await call('label-iteration', { reference: 'the fog one', label: 'pick' });
  expect(labelled.data.iterationIndex).toBe(1);
  const both = await call('rollback-iteration', { reference: 'boat', iterationIndex: 0 });
  expect(both.error).toContain('not both');
});
