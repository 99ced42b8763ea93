import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { append } from './support/append.js';
import { run } from './support/command.js';
import { startServiceWithModel } from './support/model.js';

let service;

const resolve = async (reference) =>
  (await service.get('/sessions/town/resolve', { reference })).body;
const storedWords = async () =>
  (await service.query('SELECT word FROM words JOIN word_vectors ON word_key = key')).map(
    ({ word }) => word,
  );

beforeAll(async () => {
  service = await startServiceWithModel({ env: { PENTIMENTO_DEMO: 'false' } });
  await append(service, 'town', [
    { prompt: 'a quiet bay, sunset' },
    { prompt: 'a quiet bay, a red sailboat, sunset', rating: 5 },
    { prompt: 'a quiet bay, a red sailboat, sunset', parameters: { steps: 40 } },
    { prompt: 'a tabby kitten asleep on a sofa' },
    { prompt: 'add a steaming mug', operation: 'edit' },
    { prompt: 'a steam locomotive, a delicate viaduct', note: 'far too scary' },
    { prompt: 'a puppy, no kitten' },
  ]);
  await service.record('zoo', 'a cat', 'a cat, snow', 'two kittens');
});
afterAll(() => service.stop());

it.each([
  ['the ship', 2],
  ['the one with the cat', 3],
  ['could you find the train again, please', 5],
  ['the best of the boat ones', 1],
  ['the first one with the boat', 1],
  ['the ship at 40 steps', 2],
  ['before I added the boat', 0],
  ['the cat with the mug', 4],
  ['the one that was too frightening', 5],
])('takes %j for %i, and says that it is a guess', async (reference, resolvedIndex) => {
  expect((await resolve(reference)).data).toMatchObject({
    resolvedIndex,
    referenceType: 'substring',
    ambiguous: true,
    iteration: { matchInfo: { matchType: 'fuzzy', matchedBy: 'meaning' } },
  });
});

it('names the phrase, and leaves to the words what they answer', async () => {
  const { iteration, understood } = (await resolve('the ship')).data;
  expect(iteration.matchInfo.phrase).toBe('a red sailboat');
  expect(understood).toContain("Took 'ship' to mean 'a red sailboat'.");
  expect((await resolve('the puppy')).data.iteration.matchInfo).not.toHaveProperty('matchedBy');
});

it.each(['the astronaut', 'the sailboat with a piano', 'the blue sailboat', '"ship"', 'igreja'])(
  'finds nothing for %j',
  async (reference) => {
    const { code, error } = await resolve(reference);
    expect(code).toBe('NO_MATCH');
    expect(error).not.toContain('not tried');
  },
);

it('does not take a picture for what is only near to all of them', async () => {
  const scenes = ['a stove, a kettle', 'a sink, plates', 'an oven, pans', 'a fridge, a toaster'];
  await service.record('flat', ...scenes.map((scene) => `kitchen, cupboards, ${scene}`));
  const asked = async (reference) =>
    (await service.get('/sessions/flat/resolve', { reference })).body;
  expect((await asked('the dining room')).code).toBe('NO_MATCH');
  expect((await asked('the refrigerator')).data.resolvedIndex).toBe(3);
});

it('takes a synonym even as a keyword, and even if most pictures have it', async () => {
  const added = ['', ', a sailboat', ', a sailboat, fog', ', a sailboat, fog, a puppy'];
  await service.record('port', ...added.map((more) => `a harbour at sunset${more}`));
  const asked = async (reference) =>
    (await service.get('/sessions/port/resolve', { reference })).body.data?.resolvedIndex;
  expect(await asked('ship')).toBe(3);
  expect(await asked('before I added the ship')).toBe(0);
  expect(await asked('the one with the dog')).toBe(3);
});

it('offers no alternative that is unrelated, or that has what the reference excludes', async () => {
  await service.record('bay', 'a sailboat', 'a yacht, fog', 'a bus', 'a portrait of a woman');
  const offered = async (reference) => {
    const { data } = await service.get('/sessions/bay/resolve', { reference });
    return [data.resolvedIndex, ...data.alternatives.map(({ index }) => index)].sort();
  };
  expect(await offered('the ship')).toEqual([0, 1]);
  expect(await offered('the ship without fog')).toEqual([0]);
});

it('finds an event by meaning, however many edits inherit what it brought', async () => {
  const added = ['a well', 'a zeppelin', ...Array.from({ length: 110 }, (_, at) => `${at} carts`)];
  const edits = added.map((thing) => ({ prompt: `add ${thing}`, operation: 'edit' }));
  await service.record('fair', 'a village square', ...edits);
  const reference = 'where I added the airship';
  expect((await service.get('/sessions/fair/resolve', { reference })).data.resolvedIndex).toBe(2);
});

describe('with words that the model hardly knows', () => {
  const asked = async (reference) =>
    (await service.get('/sessions/stamps/resolve', { reference })).body;

  beforeAll(() =>
    append(service, 'stamps', [
      { prompt: 'an orca breaching beside a skiff, linocut', rating: 5 },
      { prompt: 'an orca breaching beside a skiff, linocut', rating: 2 },
      { prompt: 'a pirate with a macaw, linocut' },
      { prompt: 'an apiary on a rooftop, linocut' },
      { prompt: 'a lamb in a meadow, linocut', rating: 5 },
      { prompt: 'a lamb in a meadow, linocut', rating: 2 },
    ]),
  );

  it.each([
    ['the killer whale', 1],
    ['the best of the killer whale ones', 0],
    ['the one with the parrot', 2],
    ['the one with the sheep', 5],
  ])('takes %j for %i', async (reference, index) => {
    expect((await asked(reference)).data.resolvedIndex).toBe(index);
  });

  it('does not take a neighbour for a kind', async () => {
    expect((await asked('the one with the goat')).code).toBe('NO_MATCH');
  });

  it('offers first what the nearest meaning would have answered', async () => {
    const { details } = await asked('the first one with the goat');
    expect(details.candidates[0].index).toBe(4);
  });
});

describe('where one word sets a picture apart', () => {
  const coats = ['lilac', 'scarlet', 'emerald', 'navy'].map((shade) => `a ${shade} raincoat`);
  const things = [
    'a marmoset',
    'a camembert',
    'a lorry',
    'a furious clown',
    'an ivory umbrella',
    'an eggplant',
    'a teak bench',
  ];
  const asked = async (reference) => {
    const { data, code } = (await service.get('/sessions/sweep/resolve', { reference })).body;
    return code ?? data.resolvedIndex;
  };

  beforeAll(() =>
    service.record('sweep', ...[...coats, ...things].map((thing) => `${thing}, studio photo`)),
  );

  it.each([
    ['the purple one', 0],
    ['the red raincoat', 1],
    ['green', 2],
    ['the first blue one', 3],
    ['the one with the monkey', 4],
    ['the cheese one', 5],
    ['the one with the truck', 6],
    ['the angry one', 7],
    ['the white one', 8],
    ['the aubergine', 9],
    ['the wooden bench', 10],
    ['the white raincoat', 'NO_MATCH'],
    ['the orange one', 'NO_MATCH'],
    ['the one with the horse', 'NO_MATCH'],
  ])('answers %j with %s', async (reference, answer) => {
    expect(await asked(reference)).toBe(answer);
  });
});

describe('where a description is partly in the words of the prompts', () => {
  beforeAll(() =>
    service.record(
      'album',
      'a dog under a red umbrella',
      'a beagle running on a beach',
      'a puppy beside an oak in a meadow',
      'a woman in a scarlet dress',
      'a woman in a navy dress',
      'an empty sofa',
      'a tabby on a sofa',
      'a joyful clown',
      'a happy sailor',
      'a lake at sunrise',
    ),
  );

  it.each([
    ['the dog on the beach', 1, 'a beagle running on a beach'],
    ['the dog by the tree', 2, 'a puppy beside an oak in a meadow'],
    ['the red dress', 3, 'a woman in a scarlet dress'],
    ['the happy clown', 7, 'a joyful clown'],
    ['sofa -cat', 5, 'a tabby on a sofa'],
    ['the sofa without the cat', 5, 'a tabby on a sofa'],
  ])('takes %j for %i', async (reference, resolvedIndex, phrase) => {
    expect((await service.get('/sessions/album/resolve', { reference })).data).toMatchObject({
      resolvedIndex,
      ambiguous: true,
      iteration: { matchInfo: { matchedBy: 'meaning', phrase } },
    });
  });

  it.each(['the dog in the dress', 'the lake at sunset'])(
    'finds nothing for %j',
    async (reference) => {
      expect((await service.get('/sessions/album/resolve', { reference })).body.code).toBe(
        'NO_MATCH',
      );
    },
  );

  it('names a word that the match does not have', async () => {
    const reference = 'the sailor with the couch';
    const { data } = await service.get('/sessions/album/resolve', { reference });
    expect(data.understood).toContain("sofa', and passed over 'sailor'.");
  });

  it('searches likewise', async () => {
    const { data } = await service.get('/search', { q: 'dog beach' });
    expect(data.items.map(({ prompt }) => prompt)).toEqual(['a beagle running on a beach']);
  });
});

describe('in a session with notes', () => {
  const asked = async (reference) => {
    const { data, code } = (await service.get('/sessions/ads/resolve', { reference })).body;
    return code ?? data.resolvedIndex;
  };

  beforeAll(() =>
    append(service, 'ads', [
      { prompt: 'a perfume bottle on marble', note: 'the client cannot afford this' },
      { prompt: 'a perfume bottle on velvet', note: 'lettering is unreadable' },
      { prompt: 'a wristwatch on slate', note: 'dull' },
      { prompt: 'a wristwatch on sand', note: 'the lettering is hard to read' },
      { prompt: 'a canoe on a lake', note: 'Reminds me of my childhood' },
      { prompt: 'a wristwatch on moss' },
    ]),
  );

  it.each([
    ['the one that was too expensive for the customer', 0],
    ['the perfume with illegible text', 1],
    ['the wristwatch with illegible text', 3],
    ['the one I said was boring', 2],
    ['the one I called nostalgic', 4],
    ['the one I said looked like a volcano', 'NO_MATCH'],
  ])('answers %j with %j', async (reference, answer) => {
    expect(await asked(reference)).toBe(answer);
  });

  it('gives the note as the phrase that matched', async () => {
    const reference = 'the one I called nostalgic';
    expect((await service.get('/sessions/ads/resolve', { reference })).body.data).toMatchObject({
      ambiguous: true,
      iteration: { matchInfo: { matchedBy: 'meaning', phrase: 'Reminds me of my childhood' } },
    });
  });
});

describe('among unrelated pictures', () => {
  const asked = async (reference) => {
    const { data, code } = (await service.get('/sessions/cards/resolve', { reference })).body;
    return code ?? data.resolvedIndex;
  };

  beforeAll(() =>
    service.record(
      'cards',
      ...[
        'an old crone stirring a bubbling cauldron, swamp hut',
        'a hooded rogue lifting a coin purse in a crowded bazaar',
        'a labrador asleep by the window',
        'a windmill in a field of wheat',
        'a blacksmith hammering a sword',
        'a ladle of gravy',
        'a sauceboat on a tray',
      ].map((subject) => `${subject}, fantasy card, gouache`),
    ),
  );

  it('takes several words for what they mean together', async () => {
    expect(await asked('witch brewing a potion')).toBe(0);
    expect(await asked('pilot landing a helicopter')).toBe('NO_MATCH');
  });

  it('asks more of a keyword than of a description', async () => {
    expect(await asked('the pickpocket')).toBe(1);
    expect(await asked('pickpocket')).toBe('NO_MATCH');
    expect(await asked('the one with the pickpocket')).toBe('NO_MATCH');
  });

  it('asks less of a keyword in a short prompt than in a long one', async () => {
    const scene = 'emperor penguins on pack ice';
    const tags = `intricate, elegant, highly detailed, smooth, sharp focus, volumetric lighting,
      trending online, octane render, wide angle, soft shadows, muted palette, award winning,
      masterful brushwork, balanced composition, crisp edges, fine grain`;
    const answerWith = async (id, prompt) => {
      await service.record(id, 'a shop window with teapots', prompt, 'a shop window with books');
      const reference = 'Antarctica';
      const { data, code } = (await service.get(`/sessions/${id}/resolve`, { reference })).body;
      return code ?? data.resolvedIndex;
    };
    expect(await answerWith('short', scene)).toBe(1);
    expect(await answerWith('long', `${scene}, ${tags}`)).toBe('NO_MATCH');
  });

  it('does not take a part of a compound noun for a word of the prompts', async () => {
    expect(await asked('the gravy boat')).toBe(6);
  });

  it('finds a word that only the Portuguese dictionary has, in an English prompt', async () => {
    expect(await asked('the dog')).toBe(2);
  });
});

it.each([1, 2, 50])('searches by meaning after the words, in pages of %i', async (limit) => {
  const hits = [];
  for (let cursor = ''; cursor !== null;) {
    const { data } = await service.get('/search', { q: 'cat', limit, cursor });
    hits.push(
      ...data.items.map(({ sessionId, index, matchInfo }) => [sessionId + index, matchInfo.phrase]),
    );
    cursor = data.nextCursor;
  }
  expect(hits.slice(0, 2)).toEqual([
    ['zoo1', undefined],
    ['zoo0', undefined],
  ]);
  expect(hits.filter(([, phrase]) => phrase?.includes('kitten')).sort()).toEqual([
    ['town3', 'a tabby kitten asleep on a sofa'],
    ['town4', 'a tabby kitten asleep on a sofa'],
    ['zoo2', 'two kittens'],
  ]);
});

it('keeps the hits by words of a search that has a word which it cannot apply', async () => {
  await service.record('loom', 'a dress made from autumn leaves', 'a forest, foliage');
  const q = 'the one made from the autumn leaves';
  expect((await service.get('/search', { q, sessionId: 'loom' })).data.items[0].index).toBe(0);
});

it('does not search for the meaning of a string that is no word', async () => {
  const hits = async (q) => (await service.get('/search', { q })).data.items.length;
  expect(await hits('kitty')).toBeGreaterThan(0);
  expect(await hits('kittyzzq')).toBe(0);
});

it('keeps to the filters of a search', async () => {
  const { data } = await service.get('/search', { q: 'ship', rating: 5 });
  expect(data.items).toMatchObject([{ index: 1, matchInfo: { matchedBy: 'meaning' } }]);
});

it("makes a new word's vector in the background, and deletes it with the word", async () => {
  await service.record('brief', 'a walrus');
  await (await service.provider('resolution/meaning/vectors.service.js', 'Vectors')).run();
  expect(await storedWords()).toContain('walrus');
  await service.delete('/sessions/brief/iterations/0');
  expect(await storedWords()).not.toContain('walrus');
});

it('tells its state, and its matches, on the command line', async () => {
  const command = async (...args) => (await run(args, service.library.env)).stdout;
  expect(await command('model', 'install')).toBe('The model Xenova/all-MiniLM-L6-v2 is ready.\n');
  expect(await command('search', 'train')).toContain('by meaning: a steam locomotive');
});
