import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { png } from './support/pictures.js';
import { form, startService } from './support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
  const made = (prompt, steps, cfgScale) => ({ prompt, parameters: { seed: 1, steps, cfgScale } });
  await service.record(
    'keep',
    made('castle, a banner', 20, 7),
    made('castle, a banner, peaches', 45, 9),
    made('castle, a torch, peaches', 20, 9),
    made('castle, a torch, 1boy, lantern', 70, 4),
    made('castle, a torch, moat', 70, 4),
    made('castle, a torch, owl, 1woman', 70, 4),
  );
  await service.put('/sessions/keep/labels/final', { iterationIndex: 2 });
});
afterAll(() => service.stop());

// A question mark stands for `ambiguous`.
it.each([
  ['the moat one, but darker', '4?'],
  ['the moat one but with a dragon', '4?'],
  ['the torch one but with the moat', 4],
  ['the banner one but without peaches', 0],
  ['the dragon one, but darker', 'NO_MATCH'],
  ["she needs the moat for Friday's print run", '4?'],
  ['steps=45', 1],
  ['the forty-five step one', 1],
  ['the older of the two banner ones', 0],
  ['the peachy banner', '1?'],
  ['the boy with the lantern', 3],
  ['the woman with the owl', 5],
  ['go back 2', 3],
  ['go back two steps', 3],
  ['bring back 2', 2],
  ['go back to 2', 2],
  ['the one before final', 1],
  ['undo the moat', '3?'],
  ['where the banner became a torch', 2],
  ['where the banner turned into a torch', 2],
  ['before the banner was replaced with a torch', 1],
  ['where I raised the cfg', 1],
  ['before I bumped the cfg down', 2],
  ['where I reduced the steps', 2],
  ['where I changed the seed', 'NO_MATCH'],
  ['the shallow moat', '4?'],
  ['the shallow castle', 'NO_MATCH'],
  ['the moat with a drawbridge', 'NO_MATCH'],
  ['the moat monster', 'NO_MATCH'],
  ['the paper lantern', 'NO_MATCH'],
  ['the first banner series', '0?'],
  ['the bunch just before the moat', '3?'],
  ['before lunch, show me the moat one', '4?'],
  ['the one I added the moat to', '3?'],
  ['the last one I printed', '5?'],
  ['iteration 3, which I printed', 3],
  ['the peaches with the steps right down', 2],
  ['the quick 45-step test', '1?'],
  ['before the owl wandered in', '4?'],
  ['the step where I gave it a torch', 2],
  ['before I burned the banner', 1],
  ['the last one before I added peaches', 0],
  ['where I removed the moat and the owl', 'NO_MATCH'],
  ['my favourite', '2?'],
  ['the banner, not the first one', '1?'],
  ['the banner but not the latest', '0?'],
  ['peaches, not the final one', 1],
  ['the torch, not the highest cfg', '5?'],
  ['the second lowest cfg', '5?'],
  ["the banner where I didn't add peaches", 0],
  ["peaches, where I didn't remove the banner", 1],
  ['the banner, not seed 2 or 45 steps', 0],
  ['the second to last torch', '4?'],
  ['2 back', 3],
  ['where I changed steps from 20 to 45', 1],
  ['where I added the castle', '0?'],
  ['back to the very beginning', 0],
])('%j is %j', async (reference, expected) => {
  const { data, code } = (await service.get('/sessions/keep/resolve', { reference })).body;
  expect(code ?? (data.ambiguous ? `${data.resolvedIndex}?` : data.resolvedIndex)).toBe(expected);
});

it('finds an edit by its change, and the parent of a sweep', async () => {
  const edit = (prompt, parentIndex) => ({ prompt, operation: 'edit', parentIndex });
  const made = (cfgScale, parentIndex) => ({
    prompt: 'a porch, a rug, a lamp, a basket',
    parameters: { cfgScale },
    parentIndex,
  });
  await service.record(
    'porch',
    made(7),
    ...[3, 5, 9].map((cfg) => made(cfg, 0)),
    edit('replace the basket with a stool', 3),
    edit('remove the rug', 4),
    edit('make the lamp brighter', 5),
    edit('add a window', 6),
    { prompt: 'a porch, a lamp, a basket', parameters: { cfgScale: 4 }, parentIndex: 1 },
  );
  const expected = {
    'where I changed the basket to a stool': 4,
    'where I brushed out the rug': 5,
    'the one I removed the rug in': 5,
    'where I brightened the lamp': 6,
    'where I cut a window in': 7,
    'the one I did the cfg trials on': 0,
    'the source picture for the cfg trials': 0,
    'where I removed the window': undefined,
  };
  const chosen = {};
  for (const reference of Object.keys(expected)) {
    const { data } = await service.get('/sessions/porch/resolve', { reference });
    chosen[reference] = data?.resolvedIndex;
  }
  expect(chosen).toEqual(expected);
});

it('takes a small word, or one of history, for a prompt’s where a prompt has it', async () => {
  const prompts = [
    'a cat',
    'a cat before a fireplace',
    'a girl lost in a forest',
    'a garden, a well',
    'a garden',
  ];
  await service.record('plain', ...prompts);
  const chosen = async (reference) =>
    (await service.get('/sessions/plain/resolve', { reference })).data.resolvedIndex;
  expect(await chosen('the cat before the fireplace')).toBe(1);
  expect(await chosen('the girl lost in the forest')).toBe(2);
  expect(await chosen('the garden with the well')).toBe(3);
  expect(await chosen('the well')).toBe(3);
});

it.each(['castle_0012', 'torch_moat'])(
  'finds the file %s, whose name has words of other prompts',
  async (name) => {
    const image = [await png(name.length), `${name}.png`];
    const recorded = await service.post('/sessions/files/iterations', form({ prompt: 'a', image }));
    const { index } = recorded.data;
    const { data } = await service.get('/search', { q: name });
    expect(data.items.filter(({ sessionId }) => sessionId === 'files')).toMatchObject([{ index }]);
  },
);
