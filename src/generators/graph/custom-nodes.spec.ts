import { describe, expect, it } from '@jest/globals';
import { encode, node, readComfy, readPng, sampler } from '../generator-file.fixture.js';

const warned = (words) => expect.arrayContaining([expect.stringContaining(words)]);
const both = { positive: ['good', 0], negative: ['bad', 0] };
const PLAIN = {
  prompt: 'a heron',
  parameters: { negativePrompt: 'blur', seed: 7, steps: 20, model: 'base.safetensors' },
  warnings: [],
};

describe("node packs' own ways to wire a sampler", () => {
  const fromContext = sampler({
    model: ['via', 1],
    positive: ['via', 4],
    negative: ['via', 5],
    seed: ['via', 8],
  });
  const context = node('Context (rgthree)', { ...both, model: ['loader', 0], seed: 7 });

  it.each([
    [
      'a context that extends another',
      {
        context,
        via: node('Context (rgthree)', { base_ctx: ['context', 0] }),
        sampler: fromContext,
      },
    ],
    [
      'a context switch, past an empty context',
      {
        context,
        empty: node('Context (rgthree)'),
        other: node('Context (rgthree)', { positive: ['bad', 0], seed: 8 }),
        via: node('Context Switch (rgthree)', {
          ctx_01: ['empty', 0],
          ctx_02: ['context', 0],
          ctx_03: ['other', 0],
        }),
        sampler: fromContext,
      },
    ],
    [
      'a pipe whose settings come before the sampler',
      {
        loader: node('easy fullLoader', {
          ckpt_name: 'base.safetensors',
          positive: 'a heron',
          negative: 'blur',
        }),
        settings: node('easy preSampling', { pipe: ['loader', 0], steps: 20, seed: 7 }),
        sampler: node('easy kSampler', { pipe: ['settings', 0], image_output: 'Save' }),
      },
    ],
    [
      'a prompt that overrides its pipe',
      {
        pipe: node('ttN pipeLoader', {
          ckpt_name: 'base.safetensors',
          positive: 'unused',
          negative: 'blur',
        }),
        sampler: node('ttN pipeKSampler', {
          pipe: ['pipe', 0],
          optional_positive: ['good', 0],
          steps: 20,
          seed: 7,
        }),
      },
    ],
    [
      'a model name from a selector',
      {
        name: node('Checkpoint Selector', { ckpt_name: 'base.safetensors' }),
        loader: node('CheckpointLoaderSimple', { ckpt_name: ['name', 0] }),
      },
    ],
    [
      'a model name with a picture',
      {
        loader: node('CheckpointLoader|pysssss', {
          ckpt_name: { content: 'base.safetensors', image: null },
        }),
      },
    ],
  ])('follows %s', (_, changes) => {
    expect(readComfy(changes)).toMatchObject(PLAIN);
  });

  it.each([
    ['ImpactFloat', { value: 4.5 }, 4.5],
    ['JWInteger', { value: 4 }, 4],
    ['mxSlider', { Xi: 4, Xf: 4.5, isfloatX: 1 }, 4.5],
    ['mxSlider', { Xi: 4, Xf: 4.5, isfloatX: 0 }, 4],
  ])('takes a number from %s', (type, inputs, cfgScale) => {
    expect(readComfy({ n: node(type, inputs), sampler: sampler({ cfg: ['n', 0] }) })).toMatchObject(
      {
        parameters: { cfgScale },
        warnings: [],
      },
    );
  });

  it("does not take a random number's own seed for the number", () => {
    const { parameters, warnings } = readComfy({
      n: node('Random Number', { minimum: 0, maximum: 99, seed: 5 }),
      sampler: sampler({ seed: ['n', 2] }),
    });
    expect(parameters).not.toHaveProperty('seed');
    expect(warnings).toEqual(warned('computes seed'));
  });

  it('names a sampler and a schedule that are nodes of their own', () => {
    const { parameters } = readComfy({
      k: node('SamplerDPMPP_2M_SDE', { eta: 1 }),
      s: node('KarrasScheduler', { steps: 20 }),
      split: node('SplitSigmas', { sigmas: ['s', 0], step: 4 }),
      sampler: node('SamplerCustom', { ...both, sampler: ['k', 0], sigmas: ['split', 1] }),
    });
    expect(parameters).toMatchObject({
      sampler: 'SamplerDPMPP_2M_SDE',
      scheduler: 'KarrasScheduler',
    });
  });

  const stacked = { lora_name_1: 'ink', lora_wt_1: 1, model_str_1: 0.6 };
  it.each([
    ['LoRA Stacker', { ...stacked, input_mode: 'advanced' }, 0.6],
    ['LoRA Stacker', { ...stacked, input_mode: 'simple' }, 1],
    [
      'easy loraStack',
      { mode: 'advanced', lora_1_name: 'ink', lora_1_strength: 1, lora_1_model_strength: 0.6 },
      0.6,
    ],
    ['LoraLoader|pysssss', { lora_name: { content: 'ink' }, strength_model: 0.6 }, 0.6],
    ['ImpactWildcardEncode', { populated_text: 'a heron <lora:ink:0.6>' }, 0.6],
  ])('reads the LoRA weight that %s applies', (type, inputs, weight) => {
    const { parameters } = readComfy({
      via: node(type, inputs),
      sampler: sampler({ model: ['via', 0] }),
    });
    expect(parameters.loras).toEqual([{ name: 'ink', weight }]);
  });
});

describe('text that is made while the graph runs', () => {
  const through = (type, inputs) =>
    readComfy({ via: node(type, inputs), good: encode(['via', 0]) });

  it.each([
    ['Text Find and Replace', { text: 'a {bird}', find: '{bird}', replace: 'heron' }],
    ['CR Text Replace', { text: 'x y', find1: 'x', replace1: 'a', find2: 'y', replace2: 'heron' }],
    ['easy promptReplace', { prompt: 'a x', find1: 'x', replace1: 'heron', find2: '' }],
  ])('evaluates %s', (type, inputs) => {
    expect(through(type, inputs)).toMatchObject(PLAIN);
  });

  it('runs a regular expression', () => {
    expect(
      through('Text Find and Replace', { text: 'a.b', find: 'a.', replace: '' }),
    ).toMatchObject({ prompt: 'b', warnings: [] });
  });

  const captioned = (input, shownSlot, widgets_values) =>
    readComfy(
      {
        caption: node('Florence2Run', { text_input: '', image: ['x', 0] }),
        12: node('ShowText|pysssss', { text: ['caption', shownSlot], text_0: 'the run before' }),
        good: encode(input),
      },
      { workflow: { nodes: [{ id: 12, type: 'ShowText|pysssss', widgets_values }], links: [] } },
    );

  it.each([
    ['on the way', ['12', 0]],
    ['beside it', ['caption', 2]],
  ])('is taken from a viewer %s that recorded it', (_, input) => {
    expect(captioned(input, 2, [['a heron']])).toMatchObject(PLAIN);
  });

  it.each([
    ['was left from the run before', 2, ['the run before']],
    ['shows another output', 3, [['{}']]],
    ['shows a list', 2, [['a heron', 'an egret']]],
  ])('is not taken from a viewer that %s', (_, slot, values) => {
    expect(captioned(['caption', 2], slot, values)).toMatchObject({
      prompt: '',
      warnings: warned('does not record it'),
    });
  });
});

it('keeps every prompt that an InvokeAI graph collects', () => {
  const edge = (from, to, field) => ({
    source: { node_id: from },
    destination: { node_id: to, field },
  });
  const { prompt, warnings } = readPng({
    invokeai_graph: {
      nodes: {
        sky: { type: 'compel', prompt: 'sky' },
        sea: { type: 'compel', prompt: 'sea' },
        all: { type: 'collect' },
        denoise: { type: 'denoise_latents', steps: 20 },
      },
      edges: [
        edge('sky', 'all', 'item'),
        edge('sea', 'all', 'item'),
        edge('all', 'denoise', 'positive_conditioning'),
      ],
    },
  });
  expect(prompt).toBe('sky\nsea');
  expect(warnings).toEqual(warned('several prompts'));
});
