import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  comfyGraph,
  encode,
  node,
  pngWith,
  sampler,
} from '../src/generators/generator-file.fixture.js';
import { generated, iterationsOf } from './import.fixture.js';
import { sealed, TAR, unpack } from './support/archives.js';
import { run } from './support/command.js';
import { startService } from './support/service.js';

let service;
beforeAll(async () => (service = await startService()));
afterAll(() => service?.stop());

/** Records files, and then lays over each what an older reader would have stored. */
async function misread(id, ...cases) {
  await service.record(id, ...cases.map(([request]) => request));
  const entries = await unpack((await service.get('/archive', { sessionId: id })).bytes);
  const page = entries.find(({ name }) => name.endsWith('.jsonl'));
  const lines = page.bytes.toString().trimEnd().split('\n');
  page.bytes = Buffer.from(
    lines
      .map((line, at) => `${JSON.stringify({ ...JSON.parse(line), ...cases[at][1] })}\n`)
      .join(''),
  );
  await service.post('/archive?onConflict=replace', await sealed(entries), TAR);
}
const reread = async (id, body) => (await service.post(`/sessions/${id}/rereads`, body)).data;
const promptsOf = async (id) => (await iterationsOf(service, id)).map(({ prompt }) => prompt);

it('shows first, then changes what was read and nothing that was given', async () => {
  await misread(
    'known',
    [{ image: generated('a heron') }, { prompt: 'wrong', parameters: { seed: 5 } }],
    [
      {
        image: generated('a crane'),
        prompt: 'mine',
        parameters: { steps: 1 },
        mergeParameters: true,
      },
      { parameters: { steps: 1 } },
    ],
    ['no file at all', {}],
  );
  const shown = await reread('known', { overwrite: true });
  expect(shown).toMatchObject({ applied: false, examined: 2, nextCursor: null });
  expect(shown.items[0].changes).toContainEqual({ field: 'prompt', from: 'wrong', to: 'a heron' });
  expect(await promptsOf('known')).toEqual(['wrong', 'mine', 'no file at all']);

  expect((await reread('known', { apply: true, overwrite: true })).items).toEqual(shown.items);
  expect(await iterationsOf(service, 'known')).toMatchObject([
    { prompt: 'a heron', parameters: { seed: 1 } },
    { prompt: 'mine', parameters: { steps: 1, cfgScale: 7 } },
    {},
  ]);
  expect((await reread('known', { apply: true })).items).toEqual([]);
  const resolve = (reference) => service.get('/sessions/known/resolve', { reference });
  expect([(await resolve('heron')).data.resolvedIndex, (await resolve('wrong')).body.code]).toEqual(
    [0, 'NO_MATCH'],
  );
});

it('only fills what is empty where it is unknown who gave it, unless told to overwrite', async () => {
  await misread(
    'unknown',
    [{ image: generated('a stork') }, { prompt: '', parameters: {}, given: null }],
    [
      { image: generated('an ibis') },
      { prompt: 'maybe mine', parameters: { mine: 1 }, given: null },
    ],
  );
  const command = (...flags) =>
    run(['reread', 'unknown', ...flags], { PENTIMENTO_URL: service.url });
  expect((await command('--apply')).stdout).toMatch(
    /with --overwrite, prompt: "maybe mine" → "an ibis"/,
  );
  expect(await promptsOf('unknown')).toEqual(['a stork', 'maybe mine']);
  expect((await iterationsOf(service, 'unknown'))[1].parameters).toEqual({ mine: 1 });
  await command('--apply', '--overwrite');
  expect(await promptsOf('unknown')).toEqual(['a stork', 'an ibis']);
});

it('ends a call once its reply is large, and goes on from its cursor', async () => {
  const parameters = { junk: 'x'.repeat(250_000) };
  await misread(
    'large',
    ...[1, 2, 3, 4, 5, 6].map((seed) => [{ image: generated('a', seed) }, { parameters }]),
  );
  const { data: page } = await service.get('/sessions/large/iterations');
  const { data: rest } = await service.get('/sessions/large/iterations', {
    cursor: page.nextCursor,
  });
  expect([page.items.length, rest.items.length, rest.nextCursor]).toEqual([5, 1, null]);

  const first = await reread('large', { apply: true });
  const second = await reread('large', { apply: true, cursor: first.nextCursor });
  expect([first.examined, second.examined, second.nextCursor]).toEqual([5, 1, null]);
});

it('follows the rating of a sidecar only when it changes', async () => {
  const image = [generated('a crane'), 'a.png'];
  const ratingAfter = async (rating) => {
    const sidecar = [Buffer.from(`<rdf:Description xmp:Rating="${rating}"/>`), 'a.png.xmp'];
    const files = new FormData();
    for (const [bytes, name] of [image, sidecar]) files.append('files', new Blob([bytes]), name);
    await service.post('/sessions/rated/imports', files);
    return (await iterationsOf(service, 'rated'))[0].rating;
  };
  expect([await ratingAfter(-1), await ratingAfter(4)]).toEqual([-1, 4]);
  await service.patch('/sessions/rated/iterations/0', { rating: 2 });
  expect([await ratingAfter(4), await ratingAfter(5)]).toEqual([2, 5]);
});

it("brings a character's words to an iteration that was stored without them", async () => {
  const v4_prompt = { caption: { char_captions: [{ char_caption: 'girl, lantern' }] } };
  const image = pngWith({ Comment: { prompt: 'a street', uc: '', v4_prompt } });
  await misread('cast', [{ image }, { prompt: 'a street' }], ['a field', {}]);
  await reread('cast', { apply: true });
  const { data } = await service.get('/sessions/cast/resolve', {
    reference: 'the one with the lantern',
  });
  expect(data.resolvedIndex).toBe(0);
});

it('keeps the branch that a folder told at the import, though the folder is not stored', async () => {
  const prompt = comfyGraph({
    boat: encode('a boat'),
    other: sampler({ positive: ['boat', 0] }),
    saveOther: node('SaveImage', { images: ['other', 0], filename_prefix: 'boats/out' }),
  });
  await misread('branch', [{ image: pngWith({ prompt }) }, { prompt: 'a boat' }]);
  await reread('branch', { apply: true });
  expect(await promptsOf('branch')).toEqual(['a boat']);
});
