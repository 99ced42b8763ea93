// References of the kinds that a session needs once it has batches, verdicts and many settings.
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { append } from './support/append.js';
import { awayFromMidnight } from './support/midnight.js';
import { startService } from './support/service.js';

let service;

const resolve = async (sessionId, reference) =>
  (await service.get(`/sessions/${sessionId}/resolve`, { reference, timeZone: 'UTC' })).body;
/** The index, with a question mark if it is ambiguous; or the error's code. */
const outcome = async (...call) => {
  const { data, code } = await resolve(...call);
  return code ?? (data.ambiguous ? `${data.resolvedIndex}?` : data.resolvedIndex);
};
const edit = (prompt, more = {}) => ({ prompt, operation: 'edit', ...more });
const traced = async (sessionId, term) =>
  (await service.get(`/sessions/${sessionId}/trace`, { term })).data.items.map(
    ({ event, index }) => `${event} ${index}`,
  );

beforeAll(async () => (service = await startService()));
beforeAll(awayFromMidnight);
afterAll(() => service.stop());

describe('in a session with verdicts, sweeps and branches', () => {
  const yesterdayAt = (hour) =>
    new Date(new Date(Date.now() - 86_400_000).setUTCHours(hour, 0, 0, 0));

  beforeAll(async () => {
    const made = (prompt, parameters = {}, more = {}) => ({ prompt, parameters, ...more });
    await append(service, 'town', [
      made('a blue tram, old town, bunting', { seed: 9 }, { rating: 5, timestamp: yesterdayAt(8) }),
      made(
        'a blue tram, old town, bunting',
        { seed: 700 },
        { rating: -1, timestamp: yesterdayAt(14) },
      ),
      made(
        'a blue tram, old town',
        { seed: 3, denoise: 0.2 },
        { rating: 4, note: 'Her hands were wrong' },
      ),
      made('a dachshund on a bus --s 0 --chaos 80', { negativePrompt: 'blurry' }, { rating: 2 }),
      made('a dachshund on a bus --s 500 --chaos 5', { denoise: 0.7, clipSkip: 2 }),
      made('a blue tram, old town, pixel art', {}, { parentIndex: 2 }),
      made('a heron, plain beak, bunting', { style: 'vivid' }, { note: 'the wings went missing' }),
      made('a heron, striped beak, bunting', {}, { rating: 3 }),
      made('a lighthouse', {}, { rating: -1, timestamp: yesterdayAt(22) }),
    ]);
    await service.patch('/sessions/town', { name: 'Old Town' });
  });

  it.each([
    ['the last good one', 2],
    ['the last one I liked', 2],
    ['the last good heron one', 7],
    ['the last good lighthouse one', '8?'],
    ['my favourite', 0],
    ['the best of the dachshund ones', 3],
    ['the heron I liked most', 7],
    ['the tram with bunting', '0?'],
    ['the tram I binned', 1],
    ['the dachshund I hated', 3],
    ['the one where the hands were wrong', 2],
    ['where the wings went missing', 6],
    ['the heron where the hands were wrong', '7?'],
    ['note:hands', 2],
    ['with blurry in the negative', 3],
    ['stylize at zero', 3],
    ['stylize:500', 4],
    ['high chaos', '3?'],
    ['low denoise', '2?'],
    ['denoise:>0.5', 4],
    ['clip skip 2', 4],
    ['the vivid style one', 6],
    ['highest seed', 1],
    ['a zeppelin or a lighthouse', 8],
    ['heron -striped', 6],
    ['yesterday morning', 0],
    ['yesterday afternoon', 1],
    ['last night', 8],
    ['the lighthouse from yesterday morning', '8?'],
    ['the parent of the parent of #5', 1],
    ['the one before the parent of #5', 1],
    ['the parent of the one before #6', 2],
    ['what I made right after the bus', 5],
    ['what I made right before the pixel art', 4],
    ['the one the pixel version came from', 2],
    ['the one that #5 was based on', 2],
    ['where I removed the bunting', 2],
    ['before I removed the bunting', '0?'],
    ['before I changed the beak', 6],
    ['daschund', '4?'],
    ['session:"old town" 2', 2],
  ])('%j is %j', async (reference, expected) => {
    expect(await outcome('town', reference)).toBe(expected);
  });

  it('says what it could not apply', async () => {
    const { data } = await resolve('town', 'the lighthouse from yesterday morning');
    expect(data.understood).toContain("passed over 'morning'");
  });

  it('gives the time and the rating of each alternative and candidate', async () => {
    const rejected = { index: 1, rating: -1, timestamp: yesterdayAt(14).toISOString() };
    expect((await resolve('town', 'the tram with bunting')).data.alternatives).toMatchObject([
      rejected,
    ]);
    const { details, error } = await resolve('town', 'a purple zeppelin seed:700');
    expect(details.candidates).toMatchObject([rejected]);
    expect(error).toContain('Meaning was not tried, as PENTIMENTO_MODEL is none.');
  });
});

describe('in a session that revises its subjects and comes back to them', () => {
  beforeAll(() =>
    append(service, 'woods', [
      { prompt: 'a fox, noon', parameters: { steps: 20 } },
      { prompt: 'a fox, noon', parameters: { steps: 40 } },
      { prompt: 'a fox, moonlit, lantern' },
      { prompt: 'a lighthouse, striped flag' },
      { prompt: 'a lighthouse, striped flag' },
      edit('add a boat', { parentIndex: 3 }),
      edit('add fireworks'),
      edit('add a whale', { parentIndex: 5 }),
      { prompt: 'a fox, moonlit, acorns', parentIndex: 2 },
      { prompt: 'a fox, moonlit, acorns, snail' },
    ]),
  );

  it.each([
    ['the fox before I changed the lighting', '1?'],
    ['the fox before any changes', '1?'],
    ['the fox before the giraffe', 'NO_MATCH'],
    ['the fox one, before I forget', '9?'],
    ['the fox as it was at first', 0],
    ['the fox in its original colours', 0],
    ['the lighthouse all the edits came from', '3?'],
    ['the lighthouse that the whale was added to', '5?'],
    ['what the whale was added to', '5?'],
    ['the one the whale branched off', 5],
    ['the one I branched the whale off', '5?'],
    ['the one I went back to for the whale', '5?'],
    ['when I went back to the fox', 8],
    ['where I tried the fox again', 8],
    ['just before I returned to the fox', 7],
    ['where I pulled the snail back', '9?'],
    ['when I went from noon to moonlit', 2],
    ['when the lantern went in', 2],
    ['where I doubled the steps', 1],
    ['the first edit of the lighthouse', 5],
    ['ok before the meeting let me see the snail', '9?'],
  ])('%j is %j', async (reference, expected) => {
    expect(await outcome('woods', reference)).toBe(expected);
  });
});

describe('in a session of batches, sweeps and edits over several days', () => {
  const made = (days, prompt, parameters = {}, more = {}) => ({
    ...{ prompt, parameters, ...more },
    timestamp: new Date(Date.now() - days * 86_400_000),
  });
  const edited = (days, prompt, more = {}) =>
    made(days, prompt, {}, { operation: 'edit', ...more });
  const ink = (loraWeight) => ({ lora: 'sumi_ink', loraWeight, cfgScale: 6 });

  beforeAll(async () => {
    await append(service, 'farm', [
      made(14, 'a goat by a gate, woodcut', { cfgScale: 6 }),
      made(14, 'a goat by a gate, woodcut', { cfgScale: 6 }, { rating: 2 }),
      made(13, 'a goat by a gate, woodcut', { cfgScale: 2.5 }),
      made(13, 'a goat by a gate, woodcut', { cfgScale: 12 }, { rating: -1 }),
      made(13, 'a llama by a gate, woodcut', ink(0.3), { note: 'Noor will carve from this' }),
      made(9, 'a llama by a gate, woodcut', ink(0.5), { note: 'for the summer fair' }),
      made(9, 'a dairy with oak shelves and a stool', { model: 'painter-v9' }),
      edited(2, 'stain the shelves black'),
      edited(2, 'add a churn'),
      edited(1, 'add a kitten'),
      edited(1, 'remove the stool'),
      edited(0, 'add a lamp'),
      made(0, 'a jam jar, a paper label', {}, { dimensions: { width: 128, height: 128 } }),
      made(0, 'a jam jar, a paper label, ribbon'),
      made(0, 'a goat on a roof --chaos 5'),
      made(0, 'a goat on a roof --chaos 50'),
    ]);
    await service.put('/sessions/farm/labels/label-draft', { iterationIndex: 0 });
    await service.put('/sessions/farm/labels/jam-jar', { iterationIndex: 12 });
  });

  it.each([
    ['the sumi lora at 0.5', 5],
    ['lora eased down to 0.3', 4],
    ['the sumi lora at its weakest', 4],
    ['cfg way down at 2.5', 2],
    ['guidance two and a half', 2],
    ['cfg two point five', 2],
    ['where I pushed cfg to 12', 3],
    ['chaos turned up the highest', 15],
    ['the 128 square ones', 12],
    ['the sumi lora at half strength', 5],
    ['the v9 batch', 6],
    ['v9', '9?'],

    ['what I started with yesterday', 9],
    ['what I began with the day before yesterday', 7],
    ['the goat from the first day', '1?'],
    ['the last one from day one', 1],
    ['the llama from the first day', 'NO_MATCH'],
    ['the goat from two weeks ago', '1?'],

    ['the goat I rated', 1],
    ['my outright favourite', 1],
    ['my number one', 1],
    ['the goat I gave a 2', 1],
    ['the goat I marked as a reject', 3],
    ['the llama I gave five stars', 'NO_MATCH'],
    ['the one Noor is going to carve from', 4],
    ['the summer one', 5],
    ['the summer dress', 'NO_MATCH'],
    ['the ribbon label', 13],
    ['the jam jar with the ribbon', 13],

    ['second of the llama batch', 5],
    ['the second batch of goats', 14],
    ['the first edit I made', 7],
    ['what I did straight after the llama batch', 6],
    ['one step after the churn', 9],
    ['right after I added the churn', '9?'],
    ['the dairy right after I added the churn', '8?'],
    ['the dairy before I stained the shelves', '6?'],
    ['the dairy after the churn but before the kitten', 8],
    ['the dairy after I removed the stool, before the lamp', 10],
    ['the beast we had before the llama', '2?'],
    ['the creamery before the kitten', '8?'],
    ['the creamery before the jar', 'NO_MATCH'],
    ['where I changed the goat to a llama', '4?'],
    ['where the stool vanished from the dairy', 10],
    ['the one the lamp was hung on', '10?'],
    ['the picture the ribbon version stems from', 12],
    ['the original that the cfg trials came from', '1?'],
    ['the two goats before the llama', '2?'],
    ["where's the ribbon picture gone", 13],
    ["there's a fair in June so let's see the ribbon", '13?'],
    ['the kitten with the stool gone', 10],
    ['the kitten but no seat', '9?'],
    ['the churn in daylight', '8?'],
    ['I wonder if the churn would work as a shop sign', '8?'],
  ])('%j is %j', async (reference, expected) => {
    expect(await outcome('farm', reference)).toBe(expected);
  });

  it('searches by the first day, and by one side of a size', async () => {
    const found = async (q) =>
      (await service.get('/search', { q, sessionId: 'farm' })).data.items.map(({ index }) => index);
    expect(await found('goat from the first day')).toEqual([1, 0]);
    expect(await found('the 128 ones')).toEqual([12]);
  });
});

describe('what an edit holds', () => {
  it('lasts through hundreds of edits', async () => {
    const steps = Array.from({ length: 300 }, (_, at) =>
      edit(`add a thing${at} near the place${at}`),
    );
    await append(
      service,
      'chain',
      steps.with(0, { prompt: 'a harbour' }).with(140, edit('add a zeppelin')),
    );
    expect(await outcome('chain', 'where I removed the zeppelin')).toBe('NO_MATCH');
    expect(await outcome('chain', 'the zeppelin and the thing290')).toBe(290);
    expect(await traced('chain', 'zeppelin')).toEqual(['entered 140']);
  });

  it('is the same for a trace and a reference', async () => {
    const edits = ['add a zeppelin', 'add fog', 'remove the zeppelin', 'remove the tourists'];
    await service.record('sky', 'a harbour', ...edits.map((text) => edit(text)));
    expect(await traced('sky', 'zeppelin')).toEqual(['entered 1', 'left 3']);
    expect(await outcome('sky', 'where I removed the zeppelin')).toBe(3);
    expect(await outcome('sky', 'before I removed the tourists')).toBe(3);
  });

  it.each([
    ['hash', { imageHash: 'a'.repeat(64), fileName: 'image.png' }],
    ['name', { imageHash: null, fileName: 'aunt.jpg' }],
  ])('is nothing of another take of a picture that is known by its %s', async (id, source) => {
    const take = (prompt) => edit(prompt, { inputs: [{ role: 'source', ...source }] });
    const steps = [
      take('add a red hat'),
      take('add a scarf'),
      { prompt: 'a cat' },
      take('add a red hat'),
    ];
    await append(service, id, steps);
    expect(await outcome(id, 'the one with the hat and the scarf')).toBe('NO_MATCH');
    expect(await traced(id, 'hat')).toEqual(['entered 0', 'entered 3']);
    expect(await outcome(id, 'where I removed the hat')).toBe('NO_MATCH');
    expect(await outcome(id, 'before I added the scarf')).toBe('NO_MATCH');
    const summaryOf = async (iterationIndex1, iterationIndex2) =>
      (await service.get(`/sessions/${id}/compare`, { iterationIndex1, iterationIndex2 })).data
        .differences.summary;
    expect(await summaryOf(0, 1)).toBe('Undid "add a red hat"; applied "add a scarf".');
    expect(await summaryOf(0, 3)).toBe('Retried "add a red hat".');
  });
});
