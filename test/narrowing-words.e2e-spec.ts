import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { append } from './support/append.js';
import { startService } from './support/service.js';

let service;

beforeAll(async () => (service = await startService()));
afterAll(() => service.stop());

/** The index, with a question mark if it is ambiguous; or the error's code. */
async function answer(session, reference) {
  const { data, code } = (
    await service.get(`/sessions/${session}/resolve`, { reference, timeZone: 'UTC' })
  ).body;
  return code ?? (data.ambiguous ? `${data.resolvedIndex}?` : data.resolvedIndex);
}
const edit = (prompt) => ({ prompt, operation: 'edit' });
const rated = (prompt, rating, note) => ({ prompt, rating, note });

describe('a verdict', () => {
  beforeAll(() =>
    service.record(
      'farm',
      'a hen, ink',
      rated('a hen, oil', 5),
      rated('a hen, pastel', -1),
      rated('a goat, ink', 2),
      rated('a goat, oil', 4),
      rated('the goat, pastel', -1),
    ),
  );

  it.each([
    ['the first good one', 1],
    ['the second good one', 4],
    ['the last nice one', 4],
    ['the last good hen', 1],
    ['the newest one with a good rating', 4],
    ['the most recent keeper', 4],
    ['the last bad one', '5?'],
    ['the good hen', 1],
    ['the second best', '4?'],
    ['the last hen', '2?'],
    ['the first hen', 0],
    ['the first one with 4 stars or more', 1],
    ['the last one with 4 stars and up', 4],
    ['the first one under 3 stars', 3],
    ['the last one with 2 stars or less', 3],
    ['the best one after #2', 4],
    ['the last good one before #4', 1],
    ['the best hen before the goat', 1],
    ['the parent of the best goat', 3],
    ['the one before my favourite', 0],
    ['the second one before the goat', 1],
    ["the oil goat I didn't keep", '4?'],
    ['the last unrated one', 0],
    ['the last non-rejected one', 4],
    ['the last one that still looks good', 4],
    ['the last one I prefer', 4],
    ['the one I thought was best', 1],
    ['the first one I thought was bad', '2?'],
    ['the keeper', '4?'],
    ['my top pick overall', 1],
    ['the highest scoring goat', 4],
    ['the last one I liked before the goat', 1],
    ['the first good one after the hen', 4],
    ['the goat', '4?'],
  ])('is applied in %j', async (reference, expected) => {
    expect(await answer('farm', reference)).toBe(expected);
  });

  it.each([
    'the last okay one',
    'the last working one',
    'the last one that worked',
    'the last one that was okay',
    'the last one that turned out well',
    'the last one I kept',
    'the last one I chose',
    'the last one I would use',
    "the last one I didn't hate",
    'the last one from a while back',
  ])('that cannot be checked makes %j a guess at one that is not rejected', async (reference) => {
    expect(await answer('farm', reference)).toBe('4?');
  });

  it.each(['the last one I made', 'the last one we generated', 'the last one you showed me'])(
    'is not read into %j',
    async (reference) => {
      expect(await answer('farm', reference)).toBe(5);
    },
  );
});

describe('what a picture lacks', () => {
  beforeAll(() =>
    service.record(
      'quay',
      'a quay with a crane, no gulls',
      ...['add a red buoy', 'add a ladder', 'remove the crane', 'make it dusk'].map(edit),
      'a lane, a tram',
      'a lane without the tram',
    ),
  );

  it.each([
    ['the crane', 0],
    ['the tram', 5],
    ['remove the crane', 3],
    ['without the tram', 6],
    ['"the crane"', 3],
    ['gulls', '0?'],
    ['the red buoy', 1],
    ['the red ladder', '2?'],
    ['after the crane was gone', 3],
    ['where I binned the crane', 3],
    ['where I pulled the crane out', '3?'],
    ['where I did away with the crane', '3?'],
    ['where I moved the ladder', '2?'],
    ['where I obliterated the ladder', '2?'],
    ['where I propped a ladder', 2],
    ['before the second edit', 1],
    ['where I removed the ladder', '5?'],
  ])('is known to %j', async (reference, expected) => {
    expect(await answer('quay', reference)).toBe(expected);
  });

  it('is not found by a search', async () => {
    const { data } = await service.get('/search', { q: 'crane', sessionId: 'quay' });
    expect(data.items.map(({ index }) => index)).toEqual([2, 1, 0]);
  });
});

describe('in a session of several days and settings', () => {
  const at = (day, hour) => `2025-03-0${day}T${hour}:00:00Z`;
  const made = (timestamp, prompt, model, weight) => ({
    ...{ timestamp, prompt },
    parameters: { model, loras: weight ? [{ name: 'sumi', weight }] : [] },
  });
  beforeAll(async () => {
    await service.record(
      'week',
      made(at(3, '09'), 'a fox, a scarf', 'sdxl'),
      made(at(3, '16'), 'a fox, a scarf, a moon', 'sdxl', 0.4),
      made(at(4, '10'), 'a fox, a cape, a moon --no text', 'flux', 0.9),
      made(at(5, '10'), 'an owl, a cape', 'flux'),
      made(at(6, '10'), 'an owl, a hat', 'flux'),
    );
    await service.put('/sessions/week/labels/draft', { iterationIndex: 2 });
  });

  it.each([
    ['the last one not made with flux', 1],
    ['the last one not using flux', 1],
    ['the last one not showing an owl', 2],
    ['the last fox not wearing a cape', '1?'],
    ['any owl but the last', '3?'],
    ['the last one until the owl', 2],
    ['the last one until 4 March 2025', 2],
    ['the moon until 3 March 2025', 1],
    ['the last one from 3 March 2025 to 5 March 2025', 3],
    ['the last one before 3pm on 3 March 2025', 0],
    ['the first one after noon on 3 March 2025', 1],
    ['the first one at 4pm on 3 March 2025', 1],
    ['where the scarf was replaced by a cape', 2],
    ['where I turned off sumi', '3?'],
    ['where I increased the lora', 2],
    ['where I disabled the lora', '1?'],
    ['the last owl missing a hat', '4?'],
    ['the first time I changed the model', 2],
    ['the last one with --no text', 2],
    ['the one before the draft', 1],
  ])('%j is %j', async (reference, expected) => {
    expect(await answer('week', reference)).toBe(expected);
  });
});

describe('a word that could narrow, but does not', () => {
  beforeAll(() =>
    service.record(
      'words',
      { prompt: 'a lighthouse keeper', parameters: { seed: 3, steps: 20 } },
      { prompt: 'a good witch', parameters: { seed: 3, steps: 40 } },
      { prompt: 'a non-euclidean library', parameters: { seed: 4, steps: 30 } },
      'a child of a king',
      'a sports car, red, glossy',
      edit('change the wheels to chrome'),
      rated('a witch in a swamp', 5),
      rated('a beach', -1),
    ),
  );

  it.each([
    ['the first keeper', 0],
    ['the last good witch', 1],
    ['seed 3 and more than 30 steps', 1],
    ['the library, non-euclidean', 2],
    ['the child of the king', 3],
    ['the red sports car', 4],
    ['where I changed the wheels', 5],
    ['the image at index 3', 3],
    ['the last generated image', 7],
    ['the last one I think', 7],
    ['the last one I need', 7],
    ['go back to latest~2', 5],
    ['the last one that came out', 7],
    ["the library one I can't find", 2],
  ])('leaves %j at %j', async (reference, expected) => {
    expect(await answer('words', reference)).toBe(expected);
  });
});

describe('a word that nothing has used', () => {
  beforeAll(() =>
    service.record(
      'unused',
      'a raven on a gate',
      edit('make the sky more dramatic'),
      rated('a knight', 0, 'face is good, cape is stiff'),
      'a mechanic in blue overalls',
      'a woman, blonde hair, a scarf',
      'a fox in snow',
      { prompt: 'a fox in snow', operation: 'upscale' },
      { prompt: 'a bus in rain', parentIndex: 2 },
    ),
  );

  it.each([
    ['the other bus', 7, 'other'],
    ['the one with less rain', 7, 'less'],
    ['earlier than the bus', 7, 'than'],
    ['something like the bus', 7, 'like'],
    ['one up from the bus', 7, 'up'],
    ["I don't mean the bus", 7, "don't"],
    ['the bus I kept', 7, 'kept'],
    ['the one I made instead of the bus', 6, 'instead of'],
    ['the original of the bus', 7, 'of'],
    ['two generations before #7', 5, 'generations'],
    ['the one made with #3', 3, 'with'],
    ['I want the sibling of #3', 3, 'of'],
    ['I want the same seed as #3', 3, 'as'],
    ['almost the last one', 7, 'almost'],
    ['the last one with him', 7, 'him'],
    ['the last one to keep', 7, 'keep'],
    ['the last one that looks ok', 7, 'ok'],
    ['the last one I said yes to', 7, 'yes'],
    ['the last one that is done', 7, 'done'],
    ['the last bus but one', 7, 'but'],
    ['a variation on the bus', 7, 'on'],
    ['my variation of the bus', 7, 'of'],
    ['the bus unless it has rain', 7, 'unless'],
  ])('makes %j a guess at %d that names %j', async (reference, index, word) => {
    const { data } = await service.get('/sessions/unused/resolve', { reference });
    expect(data).toMatchObject({ resolvedIndex: index, ambiguous: true });
    expect(data.understood).toContain(`passed over '${word}'`);
  });

  it.each([
    ['hey could you pull up the bus one again, thanks', 7],
    ["no, not that one, let's use the bus instead", 7],
    ['it was like a bus in the rain', 7],
    ['one more time the bus', 7],
    ['the latest please', 7],
    ['the bus from a while ago', 7],
    ['2 edits ago', 5],
    ['no wait the bus', 7],
    ["I'm missing the bus one", 7],
    ['the image generated in iteration 3', 3],
    ['two versions before #7', 5],
    ['where I made the sky more dramatic', 1],
    ['where the cape is stiff', 2],
    ['where the face is stiff', '2?'],
    ['the overall one', 3],
    ['the blonde woman', 4],
    ['the blonde scarf', '4?'],
    ['before I upscaled it', 5],
  ])('leaves %j at %j', async (reference, expected) => {
    expect(await answer('unused', reference)).toBe(expected);
  });
});

it('finds a note by its words in any form, however many newer notes there are', async () => {
  const notes = ['Dying embers', 'too HAPPY', 'café au lait', ...Array(520).fill('so-so')];
  await append(
    service,
    'noted',
    notes.map((note) => ({ prompt: 'a hearth', note })),
  );
  expect(await answer('noted', 'the one that was too happy')).toBe(1);
  const found = async (q) =>
    (await service.get('/search', { q })).data.items.map((hit) => hit.index);
  expect(await found('note:die')).toEqual([0]);
  expect(await found('note:happiness')).toEqual([1]);
  expect(await found('note:cafe')).toEqual([2]);
  expect(await found('the one that was too happy')).toEqual([1]);
});

it('finds the edit that turned a thing off or recoloured it, and keeps the thing', async () => {
  const edits = ['add a vase', 'turn off the tv', 'make the vase blue', 'add a cat'];
  await service.record('den', 'a den, a tv', ...edits.map(edit));
  expect(await answer('den', 'the tv with the cat')).toBe(4);
  expect(await answer('den', 'before I turned off the tv')).toBe('1?');
  expect(await answer('den', 'where I removed the tv')).toBe('NO_MATCH');
  expect(await answer('den', 'where I recoloured the vase')).toBe('3?');
});

it('does not take the great in a name for a rating', async () => {
  await service.record('sea', rated('a wave at a beach', 4), 'a huge wave, woodblock');
  expect(await answer('sea', 'the great wave')).toBe('1?');
  expect(await answer('sea', 'the last great wave')).toBe(0);
});

it('counts from another picture in Portuguese', async () => {
  await service.record('vila', 'um castelo', 'uma raposa', 'um farol', 'um castelo', 'um castelo');
  expect(await answer('vila', 'o primeiro castelo depois da raposa')).toBe(3);
});

it('keeps every part of a name that has words for pictures', async () => {
  const by = (model) => ({ prompt: 'a pigeon', parameters: { model } });
  await service.record('named', by('qwen-image'), by('qwen-image-edit'));
  expect(await answer('named', 'the first qwen-image-edit one')).toBe(1);
});

it('finds no change to a thing in a long chain that never speaks of it again', async () => {
  const others = Array.from(
    { length: 220 },
    (_, at) => `add a lamp${at % 9} near the gate${at % 7}`,
  );
  await service.record('long', 'a square', ...others.toSpliced(20, 0, 'add a kite').map(edit));
  expect(await answer('long', 'where I moved the kite')).toBe('21?');
  expect(await answer('long', 'before any edits')).toBe('0?');
  expect(await answer('long', 'after the kite was gone')).toBe('NO_MATCH');
});

describe('in a session with notes and a branch', () => {
  beforeAll(() =>
    service.record(
      'study',
      rated('a bridge', 0, 'not sharp enough'),
      rated('a boat, fog', 0, 'hands are wrong'),
      'a bus',
      { prompt: 'a castle', parentIndex: 0 },
      'a boat, storm',
    ),
  );

  it.each([
    ['where the hands were wrong', 1],
    ['where the hands were not wrong', 'NO_MATCH'],
    ["the one that wasn't sharp", 0],
    ['the one that was sharp', '0?'],
    ['the first boat after the bus', 4],
    ['the one made from the castle picture', '4?'],
    ['the one I branched off the castle one', '4?'],
    ['the one made from the castle', '3?'],
    ['the child of #3', '4?'],
    ['the grandchild of #0', '2?'],
    ['the one based on #3', '4?'],
    ['the one like #3', '3?'],
    ['a variation of the castle', '3?'],
    ['where I fixed the hands', '1?'],
  ])('%j is %j', async (reference, expected) => {
    expect(await answer('study', reference)).toBe(expected);
  });

  it('says in a guess, and in a search that finds nothing, that meaning was not tried', async () => {
    const caveat = 'Meaning was not tried, as PENTIMENTO_MODEL is none.';
    const guess = await service.get('/sessions/study/resolve', { reference: 'the rusty bus' });
    expect(guess.data.understood).toContain(caveat);
    expect((await service.get('/search', { q: 'ship' })).data.understood).toContain(caveat);
  });
});
