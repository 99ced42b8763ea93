import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { iterationsOf } from './import.fixture.js';
import { startService } from './support/service.js';

let service, items;

beforeAll(async () => {
  service = await startService();
  items = await iterationsOf(service, 'demo');
});

afterAll(() => service.stop());

it('has a chain of edits, each made from the picture before', () => {
  expect(items.filter(({ operation }) => operation === 'edit')).toMatchObject(
    [0, 6, 7].map((index) => ({
      parentIndex: index,
      parentBy: 'source',
      inputs: [{ role: 'source', sessionId: 'demo', index, imageHash: items[index].imageHash }],
    })),
  );
});

it('has a sweep in which only the guidance varies', () => {
  const sweep = items.slice(-3);
  expect(sweep).toMatchObject(
    [3, 7, 12].map((cfgScale) => ({
      prompt: sweep[0].prompt,
      parentIndex: 0,
      parameters: { ...sweep[0].parameters, cfgScale },
    })),
  );
});

it('is left as it is by a reread', async () => {
  const { data } = await service.post('/sessions/demo/rereads', { overwrite: true });
  expect(data).toMatchObject({ examined: items.length, items: [] });
});
