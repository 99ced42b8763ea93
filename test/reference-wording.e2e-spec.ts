import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { awayFromMidnight } from './support/midnight.js';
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
beforeAll(awayFromMidnight);
afterAll(() => service.stop());

/** A question mark stands for `ambiguous`. */
async function answer(session, reference) {
  const { data, code } = (
    await service.get(`/sessions/${session}/resolve`, { reference, timeZone: 'UTC' })
  ).body;
  return code ?? (data.ambiguous ? `${data.resolvedIndex}?` : data.resolvedIndex);
}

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
  ['the last one I was fond of', '5?'],
  ['the first one we were unsure about', '0?'],
  ['the last one I was working on', 5],
  ['iteration 3, which I printed', 3],
  ['the peaches with the steps right down', 2],
  ['the quick 45-step test', '1?'],
  ['before the owl wandered in', '4?'],
  ['the step where I gave it a torch', 2],
  ['before I burned the banner', '1?'],
  ['the last one before I added peaches', 0],
  ['where I removed the moat and the owl', 'NO_MATCH'],
  ['my favourite', '2?'],
  ['the banner, not the first one', '1?'],
  ['the banner but not the latest', '0?'],
  ['peaches, not the final one', 1],
  ['the torch, not the highest cfg', '5?'],
  ['the second lowest cfg', '0?'],
  ["the banner where I didn't add peaches", 0],
  ["peaches, where I didn't remove the banner", 1],
  ['the banner, not seed 2 or 45 steps', 0],
  ['the second to last torch', 4],
  ['2 back', 3],
  ['where I changed steps from 20 to 45', 1],
  ['where I added the castle', '0?'],
  ['back to the very beginning', 0],
])('%j is %j', async (reference, expected) => {
  expect(await answer('keep', reference)).toBe(expected);
});

describe('in a session with a branch and ratings', () => {
  beforeAll(async () => {
    const made = (prompt, parentIndex, cfgScale = 5) => ({
      prompt,
      parentIndex,
      parameters: { cfgScale },
    });
    await service.record(
      'coast',
      'a red barn in wheat',
      made('a pier, gulls, a kiosk', 0),
      made('a pier, gulls, a kiosk, thunder', 1, 9),
      made('a pier, gulls, thunder', 2, 0.5),
      made('a pier, pelicans, thunder', 3),
      made('a pier, gulls, a kiosk, bunting', 1),
      made('pre-raphaelite style, a maiden', 5),
      made('a trilobite, an ammonite', 6),
    );
    for (const [index, rating] of [
      [1, 5],
      [2, -1],
      [4, 4],
      [5, 2],
    ])
      await service.patch(`/sessions/coast/iterations/${index}`, { rating });
  });

  it.each([
    ['the one the bunting version grew out of', 1],
    ['the one I made the bunting picture out of', 1],
    ['what the bunting branched off', 1],
    ['the one the bunting spun off from', 1],
    ['the image from which the bunting came', '1?'],
    ['the one I used to make the bunting', '1?'],
    ["the bunting one's parent", 1],
    ['the precursor of the bunting', 1],
    ['the gulls pre-thunder', 1],
    ['the maiden, pre-raphaelite', 6],
    ['immediately preceding the trilobite', '6?'],
    ['the barn I deleted', '0?'],
    ["the pier I'd like", '5?'],
    ['the one on which the bunting was added', 5],
    ['before the addition of thunder', 1],
    ['the removal of the kiosk', 3],
    ['the take that lost the kiosk', 3],
    ['swapped the gulls for pelicans', 4],
    ['where I swapped in pelicans', 4],
    ['where I vaporised the kiosk', '3?'],
    ['where I tried the kiosk', 1],
    ['the picture with which we started', 0],
    ['the pier as it was to begin with', 1],
    ['first pier', 1],
    ['the last one I thought was lovely', 4],
    ['the last one that looked good', 4],
    ['the last one I scored highly', 4],
    ['the one I rated most highly', 1],
    ['my top pick', 1],
    ['the pick of the thunder ones', 4],
    ['the pier I have deleted', 2],
    ['the pier I turned down', 2],
    ['the latest to get two stars', 5],
    ['with the cfg up to 9', 2],
    ['cfg up to 4', 3],
    ['cfg .5', 3],
    ["mate where's the pier with the bunting", '5?'],
    ['flip back to the pelicans', 4],
    ["today's round with the pelicans", 4],
    ['the first figure of the project', '0?'],
    ['amonite', '7?'],
  ])('%j is %j', async (reference, expected) => {
    expect(await answer('coast', reference)).toBe(expected);
  });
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
