import { expect, it } from '@jest/globals';
import { encode, node, readComfy, string } from '../generator-file.fixture.js';

const warned = (words) => expect.arrayContaining([expect.stringContaining(words)]);
const SYSTEM = 'You are a writer. Make the prompt longer.';
const enhanced = (changes, texts?) =>
  readComfy({ typed: string('a heron'), good: encode(['model', 0]), ...changes }, texts);
const told = (request) => ({ request, model: node('TextGenerate', { prompt: ['request', 0] }) });
const join = (string_a, string_b) =>
  node('StringConcatenate', { string_a, string_b, delimiter: '\n' });

it.each([
  [
    'an input of its own',
    { model: node('Odd', { system_prompt: SYSTEM, user_prompt: 'a heron' }) },
  ],
  ['a part before the text', told(join(SYSTEM, ['typed', 0]))],
  ['a part after it', told(join(['typed', 0], 'Rewrite that in one paragraph.'))],
  [
    'a part that only its title gives away',
    {
      ...told(join(['rules', 0], ['typed', 0])),
      rules: { ...string('Be vivid.'), _meta: { title: 'System' } },
    },
  ],
  [
    'a template',
    told(
      node('StringFormat', {
        f_string: `${SYSTEM} {a}, {b} wide`,
        'values.a': ['typed', 0],
        'values.b': 512,
      }),
    ),
  ],
  [
    'a replacement',
    told(node('StringReplace', { string: `${SYSTEM} {p}`, find: '{p}', replace: ['typed', 0] })),
  ],
  ['the same box', told(string(`${SYSTEM}\nUser's input: a heron`))],
  [
    'an enhancer that also sees a picture',
    { model: node('OddEnhancer', { prompt: 'a heron', image: ['loader', 0] }) },
  ],
])('gives what was typed when the instructions are in %s', (_, changes) => {
  const reading = enhanced(changes);
  expect(reading).toMatchObject({ prompt: 'a heron', warnings: warned('language model') });
  expect(reading.revisedPrompt).toBeUndefined();
});

it.each([
  ['nothing was typed', told(join(SYSTEM, ''))],
  [
    'it is asked about a picture',
    { model: node('GeminiNode', { prompt: 'What bird is it?', images: ['loader', 0] }) },
  ],
])('gives no prompt when %s', (_, changes) => {
  expect(enhanced(changes)).toMatchObject({ prompt: '', warnings: warned('does not record it') });
});

it('gives what a viewer recorded as the revised prompt, with what is added after it', () => {
  const viewer = { id: 12, type: 'ShowText|pysssss', widgets_values: [['a grey heron at dawn']] };
  expect(
    enhanced(
      {
        ...told(join(SYSTEM, ['typed', 0])),
        12: node(viewer.type, { text: ['model', 0] }),
        all: join(['12', 0], 'ink'),
        good: encode(['all', 0]),
      },
      { workflow: { nodes: [viewer], links: [] } },
    ),
  ).toMatchObject({
    prompt: 'a heron\nink',
    revisedPrompt: 'a grey heron at dawn\nink',
    warnings: [],
  });
});

it('gives what the saver recorded as the revised prompt', () => {
  const parameters = 'a grey heron at dawn\nSteps: 20, Sampler: Euler, CFG scale: 6.5, Seed: 7';
  expect(enhanced(told(string('a heron')), { parameters })).toMatchObject({
    prompt: 'a heron',
    revisedPrompt: 'a grey heron at dawn',
    warnings: [],
  });
});

it("takes a hosted image model's seed, not that of the language model before it", () => {
  const { prompt, parameters } = readComfy({
    model: node('GeminiNode', { prompt: 'a heron', model: 'chat-2', seed: 1 }),
    sampler: node('OddImage', { model: 'paint-3', 'model.prompt': ['model', 0], 'model.seed': 2 }),
  });
  expect({ prompt, ...parameters }).toMatchObject({ prompt: 'a heron', seed: 2, model: 'paint-3' });
});
