import { describe, expect, it } from '@jest/globals';
import { readPng } from '../../generator-file.fixture.js';
import { drawn, box, plainNodes, workflowOf } from './workflow.fixture.js';

const read = (changes) => readPng({ workflow: workflowOf({ ...plainNodes(), ...changes }) });
const TYPED = 'a heron in the reeds';
const CONDITIONED = { model: 'loader', positive: 'good', negative: 'bad' };

describe('a sampler of an unknown kind', () => {
  it.each([
    ['the usual order', [7, 'fixed', 20, 6.5, 'euler', 'karras', 1, 'none']],
    ['a button after the seed', [900001, null, 20, 6.5, 'euler', 'karras', 1]],
    ['the seed last', [20, 6.5, 'euler', 'karras', 1, 7, 'randomize']],
    ['other values first', [512, true, 1024, 7, 'fixed', 20, 6.5, 'euler', 'karras', 0.5]],
  ])('is read with %s', (_, values) => {
    const { prompt, parameters } = read({
      sampler: drawn('OddSampler', values, CONDITIONED, ['IMAGE']),
    });
    expect(prompt).toBe('a heron');
    expect(parameters).toMatchObject({
      steps: 20,
      cfgScale: 6.5,
      sampler: 'euler',
      scheduler: 'karras',
    });
    expect(parameters.seed).toBe(values.includes(7) ? 7 : 900001);
  });

  it('is read by shape when its known layout has changed', () => {
    const values = ['Sample', 7, 'fixed', 20, 6.5, 'euler', 'karras', 1];
    const sampler = drawn('KSampler (Efficient)', values, CONDITIONED, ['IMAGE']);
    expect(read({ sampler }).parameters).toMatchObject({ seed: 7, steps: 20, cfgScale: 6.5 });
  });

  it.each([
    ['Seed (rgthree)', [9, '', '', '']],
    ['easy seed', [9, 'randomize', null]],
    ['Odd Number Box', [9]],
  ])('takes its seed from %s', (type, values) => {
    const sampler = drawn(
      'OddSampler',
      [7, 'fixed', 20, 6.5, 'euler'],
      { ...CONDITIONED, seed: 'n' },
      ['IMAGE'],
    );
    expect(read({ sampler, n: drawn(type, values, {}, ['INT']) }).parameters.seed).toBe(9);
  });
});

describe('a loader of everything', () => {
  const through = (positive, negative) =>
    read({
      loader: drawn(
        'odd fullLoader',
        [
          'base.safetensors',
          'vae.safetensors',
          -2,
          'ink.safetensors',
          0.6,
          1,
          '1024 x 1024 (square)',
          positive,
          'none',
          negative,
          'none',
          1,
        ],
        {},
        ['PIPE_LINE'],
      ),
      sampler: drawn('odd kSampler', [20, 6.5, 'euler', 'karras', 7, 'fixed'], { pipe: 'loader' }, [
        'IMAGE',
      ]),
    });

  it('gives its model, its LoRA and both prompts', () => {
    expect(through(TYPED, 'blur, grain')).toMatchObject({
      prompt: TYPED,
      parameters: {
        negativePrompt: 'blur, grain',
        model: 'base.safetensors',
        loras: [{ name: 'ink.safetensors', weight: 0.6 }],
      },
    });
  });

  it('finds a prompt of one word', () => {
    expect(through('heron', '').prompt).toBe('heron');
  });

  it('does not give the negative prompt for an empty positive one', () => {
    expect(through('', 'blur, grain')).toMatchObject({
      prompt: '',
      parameters: { negativePrompt: 'blur, grain' },
    });
  });
});

it.each([
  [
    'Power Lora Loader (rgthree)',
    [{}, { on: false, lora: 'off.sft' }, { on: true, lora: 'ink.sft', strength: 0.6 }, ''],
  ],
  ['CR LoRA Stack', ['Off', 'off.sft', 1, 1, 'On', 'ink.sft', 0.6, 1, 'Off', 'None', 1, 1]],
  [
    'Lora Loader (LoraManager)',
    [
      '<lora:off:1>',
      [
        { name: 'off', active: false },
        { name: 'ink.sft', strength: 0.6 },
      ],
    ],
  ],
  ['LoraTagLoader', ['<lora:ink.sft:0.6>']],
])('lists the LoRAs that are on in %s', (type, values) => {
  const nodes = plainNodes();
  nodes.sampler.links.model = 'via';
  const { parameters } = read({
    ...nodes,
    via: drawn(type, values, { model: 'loader' }, ['MODEL']),
  });
  expect(parameters).toMatchObject({
    model: 'base.safetensors',
    loras: [{ name: 'ink.sft', weight: 0.6 }],
  });
});

it.each([
  ['an encoder', { good: drawn('OddEncode', ['mean', TYPED, 'A1111'], {}, ['CONDITIONING']) }],
  ['a text box', { via: box(TYPED) }],
  [
    'a join',
    {
      a: box('a heron'),
      via: drawn('OddJoin', ['stale', 'in the reeds', ' '], { text1: 'a' }, ['STRING']),
    },
  ],
  [
    'a replacement',
    {
      a: box('a X in the reeds'),
      via: drawn('OddReplace', ['', 'X', 'heron'], { text: 'a' }, ['STRING']),
    },
  ],
  [
    'a switch',
    {
      a: box('no'),
      b: box(TYPED),
      via: drawn('OddSwitch', [2], { input1: 'a', input2: 'b' }, ['STRING']),
    },
  ],
  [
    'a language model',
    {
      via: drawn(
        'OddLLM',
        ['You are a writer of very long and detailed prompts.', TYPED, 0.7],
        {},
        ['STRING'],
      ),
    },
  ],
])('finds the text in %s of an unknown kind', (_, changes) => {
  const good = drawn('CLIPTextEncode', ['stale'], { text: 'via' }, ['CONDITIONING']);
  expect(read({ good, ...changes }).prompt).toBe(TYPED);
});

it('reads a hosted model', () => {
  const sampler = drawn('OddImageApi', [TYPED, 'oddity-2.5', '1:1', 7, 'randomize'], {}, ['IMAGE']);
  expect(read({ sampler })).toMatchObject({
    prompt: TYPED,
    parameters: { seed: 7, model: 'oddity-2.5' },
  });
});

it('takes names that the file gives, and values that a node wrote into the list', () => {
  const sampler = drawn('OddImageApi', ['heron', 7], {}, ['IMAGE'], {
    widgets_values_named: { 'model.prompt': 'heron', 'model.seed': -1 },
  });
  expect(read({ sampler })).toMatchObject({ prompt: 'heron', parameters: { seed: 7 } });
});
