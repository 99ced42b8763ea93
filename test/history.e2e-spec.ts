import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { overHttp } from './support/mcp.js';
import { plain } from './support/pictures.js';
import { startService } from './support/service.js';

let service, mcp;
beforeAll(async () => {
  service = await startService();
  mcp = await overHttp(service.url);
});
afterAll(async () => {
  await mcp?.close();
  await service?.stop();
});

describe('rollback', () => {
  it('starts a branch, loses nothing, and is undone by a second one', async () => {
    await service.record('branch', { prompt: 'a', parameters: { seed: 7 } }, 'b', 'c');
    const { data } = await mcp.call('rollback-iteration', {
      sessionId: 'branch',
      iterationIndex: 0,
    });
    expect(data).toMatchObject({
      currentIndex: 0,
      previousIndex: 2,
      iteration: { prompt: 'a', parameters: { seed: 7 } },
    });

    await service.post('/sessions/branch/rollback', { iterationIndex: data.previousIndex });
    expect((await service.get('/sessions/branch')).data).toMatchObject({
      currentIndex: 2,
      iterationCount: 3,
    });

    await service.post('/sessions/branch/rollback', { iterationIndex: 1 });
    expect(await service.record('branch', 'd', { prompt: 'e', parentIndex: 0 })).toMatchObject([
      { index: 3, parentIndex: 1 },
      { index: 4, parentIndex: 0 },
    ]);
  });
});

describe('labels', () => {
  const labelsOf = async () =>
    (await service.get('/sessions/labels/iterations')).data.items.map(({ labels }) => labels);

  it('name one iteration, move, and are removed', async () => {
    await service.record('labels', 'a', 'b');
    await service.put('/sessions/labels/labels/final', { iterationIndex: 0 });
    await service.put('/sessions/labels/labels/best', { iterationIndex: 1 });
    const moved = await mcp.call('label-iteration', {
      sessionId: 'labels',
      label: 'final',
      iterationIndex: 1,
    });
    expect(moved.data).toEqual({ label: 'final', iterationIndex: 1, previousIndex: 0 });
    expect(await labelsOf()).toEqual([[], ['best', 'final']]);

    await mcp.call('label-iteration', { sessionId: 'labels', label: 'best', remove: true });
    expect(await labelsOf()).toEqual([[], ['final']]);
  });

  it.each(['latest', 'current', 'Final', 'a b', 'x'.repeat(65)])('refuse %s', async (label) => {
    const { body } = await service.put(`/sessions/demo/labels/${label}`, { iterationIndex: 0 });
    expect(body.code).toBe('VALIDATION_FAILED');
  });
});

describe('the list', () => {
  it('says what changed from the parent, also one on another page or erased', async () => {
    await service.record('changes', 'a cat', 'a cat, fog', 'a cat, fog, rain', {
      prompt: 'a cat, snow',
      parentIndex: 0,
    });
    const changes = async (query) =>
      (await service.get('/sessions/changes/iterations', query)).data.items.map(
        ({ change }) => change,
      );
    expect(await changes()).toEqual([
      'first iteration',
      'added "fog"',
      'added "rain"',
      'added "snow"',
    ]);
    expect(await changes({ order: 'desc', limit: 1 })).toEqual(['added "snow"']);

    await service.delete('/sessions/changes/iterations/1');
    expect((await changes())[1]).toMatch(/^since iteration 0: added "fog.*rain"$/);
  });

  it('comes with a contact sheet that shows each picture in its place', async () => {
    const colours = ['#ff0000', '#00ff00', '#0000ff'];
    for (const colour of colours)
      await service.record('sheet', { image: await plain(colour).png().toBuffer() });
    await service.record('sheet', 'no picture');

    const { images } = await mcp.call('list-iterations', {
      sessionId: 'sheet',
      contactSheet: true,
    });
    const { data, info } = await sharp(Buffer.from(images[0].data, 'base64'))
      .raw()
      .toBuffer({ resolveWithObject: true });
    const brightChannelsAt = (x, y) => {
      const at = (Math.round(y * info.height) * info.width + Math.round(x * info.width)) * 3;
      return [...data.subarray(at, at + 3)].map((value) => Number(value > 200)).join('');
    };
    expect(images).toHaveLength(1);
    expect(
      [
        [0.25, 0.25],
        [0.75, 0.25],
        [0.25, 0.75],
        [0.75, 0.6],
      ].map(([x, y]) => brightChannelsAt(x, y)),
    ).toEqual(['100', '010', '001', '000']);
  });
});

describe('trace', () => {
  const trace = async (query) => (await service.get('/sessions/trace/trace', query)).data;
  const eventsOf = ({ items }) => items.map(({ index, event }) => `${index} ${event}`);

  beforeAll(() =>
    service.record(
      'trace',
      { prompt: 'foggy castle', parameters: { cfgScale: 7, seed: 5 } },
      { prompt: 'castle, FOG', parameters: { cfgScale: 7, seed: '5', lora: { 'a.b': 1 } } },
      { prompt: 'castle, (fog:1.2)', parameters: { cfgScale: 9, seed: 5, lora: { 'a.b': 2 } } },
      { prompt: 'castle, no fog', parameters: { seed: 5 } },
      { prompt: 'castle, fog, moon', parameters: { cfgScale: 7, seed: 5 }, parentIndex: 0 },
    ),
  );

  it('follows a term along each branch, as whole words that are not denied', async () => {
    expect(eventsOf(await trace({ term: 'fog' }))).toEqual(['1 entered', '3 left', '4 entered']);
    expect(eventsOf(await trace({ term: 'no fog' }))).toEqual(['3 entered']);
  });

  it('follows a setting, with its values', async () => {
    expect(
      (await mcp.call('trace-change', { sessionId: 'trace', parameter: 'cfgScale' })).data.items,
    ).toMatchObject([
      { index: 0, event: 'entered', from: null, to: 7 },
      { index: 2, event: 'changed', from: 7, to: 9, parentIndex: 1 },
      { index: 3, event: 'left', from: 9, to: null },
    ]);
    expect(eventsOf(await trace({ parameter: 'lora.a\\.b' }))).toEqual([
      '1 entered',
      '2 changed',
      '3 left',
    ]);
    expect(eventsOf(await trace({ parameter: 'seed' }))).toEqual(['0 entered']);
  });

  it('is paged', async () => {
    const first = await trace({ term: 'fog', limit: 2 });
    expect(eventsOf(await trace({ term: 'fog', cursor: first.nextCursor }))).toEqual(['4 entered']);
  });

  it('looks past erased iterations', async () => {
    await service.record('gaps', 'fog', 'fog, a', 'fog, b', 'fog, c');
    await Promise.all([1, 2].map((index) => service.delete(`/sessions/gaps/iterations/${index}`)));
    expect(eventsOf((await service.get('/sessions/gaps/trace', { term: 'fog' })).data)).toEqual([
      '0 entered',
    ]);
  });

  it.each([{}, { term: 'a', parameter: 'b' }, { term: ' ' }])('refuses %j', async (query) => {
    expect((await service.get('/sessions/trace/trace', query)).body.code).toBe('VALIDATION_FAILED');
  });
});
