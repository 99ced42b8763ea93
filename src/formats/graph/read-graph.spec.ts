import { describe, expect, it } from '@jest/globals';
import { LIMITS } from '../../common/limits.js';
import {
  comfyGraph,
  comfyWorkflow,
  editorNode,
  encode,
  INFOTEXT,
  node,
  readPng,
  sampler,
} from '../generator-file.fixture.js';

const read = (changes) => readPng({ prompt: comfyGraph(changes) });
const string = (value) => node('PrimitiveStringMultiline', { value });
const warned = (words) => expect.arrayContaining([expect.stringContaining(words)]);

describe('a graph that ran', () => {
  it('gives the settings of the sampler, and those of other nodes by type', () => {
    expect(
      read({
        good: node('FluxGuidance', { guidance: 3.5, conditioning: ['text', 0] }),
        text: encode('a heron'),
        unused: encode('not wired'),
      }),
    ).toEqual({
      generator: 'comfyui',
      prompt: 'a heron',
      parameters: {
        negativePrompt: 'blur',
        seed: 7,
        steps: 20,
        cfgScale: 6.5,
        sampler: 'euler',
        scheduler: 'karras',
        model: 'base.safetensors',
        FluxGuidance: { guidance: 3.5 },
      },
      warnings: [],
    });
  });

  it('keeps a 64-bit seed and passes a bare NaN', () => {
    const prompt = JSON.stringify(comfyGraph()).replace(
      '"seed":7',
      '"seed":18446744073709551615,"x":NaN',
    );
    expect(readPng({ prompt }).parameters.seed).toBe('18446744073709551615');
  });

  const both = { positive: ['good', 0], negative: ['bad', 0] };
  it.each([
    [
      'ControlNet',
      {
        via: node('ControlNetApplyAdvanced', both),
        sampler: sampler({ positive: ['via', 0], negative: ['via', 1] }),
      },
      'a heron',
      'blur',
    ],
    [
      'crossed outputs',
      {
        via: node('WanImageToVideo', both),
        sampler: sampler({ positive: ['via', 1], negative: ['via', 0] }),
      },
      'blur',
      'a heron',
    ],
    [
      'a zeroed negative',
      { bad: node('ConditioningZeroOut', { conditioning: ['good', 0] }) },
      'a heron',
      '',
    ],
    [
      'a loader that encodes',
      {
        via: node('Efficient Loader', { ckpt_name: 'x', positive: ['s', 0], negative: 'blur' }),
        s: string('a heron'),
        sampler: sampler({ positive: ['via', 1], negative: ['via', 2] }),
      },
      'a heron',
      'blur',
    ],
    [
      'a pipe',
      {
        via: node('ToBasicPipe', both),
        sampler: node('ImpactKSamplerBasicPipe', { steps: 4, basic_pipe: ['via', 0] }),
      },
      'a heron',
      'blur',
    ],
    [
      'a wrapper',
      {
        via: node('WanVideoTextEncode', { positive_prompt: 'a heron', negative_prompt: 'blur' }),
        sampler: node('WanVideoSampler', { steps: 4, text_embeds: ['via', 0] }),
      },
      'a heron',
      'blur',
    ],
    [
      'two encoders',
      { good: node('CLIPTextEncodeSDXL', { text_g: 'a heron', text_l: 'a heron' }) },
      'a heron',
      'blur',
    ],
    [
      'a hosted model',
      { sampler: node('IdeogramV2', { prompt: 'a heron', negative_prompt: 'blur', seed: 1 }) },
      'a heron',
      'blur',
    ],
  ])('follows %s', (_, changes, prompt, negativePrompt) => {
    expect(read(changes)).toMatchObject({ prompt, parameters: { negativePrompt }, warnings: [] });
  });

  it.each([
    [
      'StringConcatenate',
      { string_b: ['b', 0], string_a: ['a', 0], delimiter: ', ' },
      'heron, egret',
    ],
    [
      'Text Concatenate',
      { text_a: ' x ', text_b: '', text_c: ['b', 0], delimiter: '+', clean_whitespace: 'true' },
      'x+egret',
    ],
    ['StringReplace', { string: 'a {}', find: '{}', replace: ['a', 0] }, 'a heron'],
    ['ComfySwitchNode', { switch: ['no', 0], on_true: ['a', 0], on_false: ['b', 0] }, 'egret'],
    ['ImpactSwitch', { select: 2, input1: ['a', 0], input2: ['b', 0] }, 'egret'],
    ['Any Switch (rgthree)', { any_02: ['a', 0], any_03: ['b', 0] }, 'heron'],
    [
      'StringFunction|pysssss',
      { action: 'append', tidy_tags: 'yes', text_a: ['a', 0], text_b: 'fog' },
      'heron, fog',
    ],
    ['ShowText|pysssss', { text: ['a', 0], text_0: 'from the run before' }, 'heron'],
    ['ImpactWildcardProcessor', { wildcard_text: '__bird__', populated_text: 'stork' }, 'stork'],
  ])('evaluates %s', (type, inputs, prompt) => {
    const sources = {
      a: string('heron'),
      b: string('egret'),
      no: node('PrimitiveBoolean', { value: false }),
    };
    expect(read({ ...sources, via: node(type, inputs), good: encode(['via', 0]) })).toMatchObject({
      prompt,
      warnings: [],
    });
  });

  it('gathers the parts of a custom sampler', () => {
    const { parameters, prompt } = read({
      sampler: node('SamplerCustomAdvanced', {
        noise: ['n', 0],
        guider: ['g', 0],
        sampler: ['k', 0],
        sigmas: ['s', 0],
      }),
      n: node('RandomNoise', { noise_seed: ['seed', 0] }),
      seed: node('Seed (rgthree)', { seed: 9 }),
      g: node('BasicGuider', { model: ['loader', 0], conditioning: ['good', 0] }),
      k: node('KSamplerSelect', { sampler_name: 'heun' }),
      s: node('BasicScheduler', { scheduler: 'beta', steps: ['count', 0] }),
      count: node('PrimitiveInt', { value: 4 }),
    });
    expect(prompt).toBe('a heron');
    expect(parameters).toEqual({
      seed: 9,
      steps: 4,
      sampler: 'heun',
      scheduler: 'beta',
      model: 'base.safetensors',
    });
  });

  it('reads the first of two passes, and keeps the second without its seed', () => {
    const { parameters } = read({
      base: sampler({ seed: 1, steps: 30 }),
      sampler: sampler({ latent_image: ['base', 0] }),
    });
    expect(parameters).toMatchObject({ seed: 1, steps: 30, KSampler: { steps: 20 } });
    expect(parameters.KSampler).not.toHaveProperty('seed');
  });

  it('lists the LoRAs that are switched on, in the order applied', () => {
    const { parameters } = read({
      one: node('LoraLoader', { lora_name: 'ink', strength_model: 0.6, model: ['loader', 0] }),
      two: node('Power Lora Loader (rgthree)', {
        lora_1: { on: false, lora: 'off' },
        lora_2: { on: true, lora: 'wash', strength: 1 },
        model: ['one', 0],
      }),
      three: node('Lora Loader Stack (rgthree)', {
        lora_01: 'grain',
        strength_01: 0.2,
        lora_02: 'None',
        model: ['two', 0],
      }),
      sampler: sampler({ model: ['three', 0] }),
    });
    expect(parameters.model).toBe('base.safetensors');
    expect(parameters.loras).toEqual([
      { name: 'ink', weight: 0.6 },
      { name: 'wash', weight: 1 },
      { name: 'grain', weight: 0.2 },
    ]);
  });

  const captioned = {
    good: encode(['via', 0]),
    via: node('TextGenerate', { prompt: 'Describe it', image: ['x', 0] }),
  };
  it.each([
    [captioned, '', 'does not record it'],
    [
      {
        good: node('GLIGENTextBoxApply', { text: 'sun', conditioning_to: ['a', 0] }),
        a: encode('sky'),
      },
      'sky\nsun',
      'several prompts',
    ],
    [
      { good: encode(['via', 0]), via: node('SDXLPromptStyler', { text_positive: 'typed' }) },
      'typed',
      'may have changed',
    ],
    [
      {
        good: node('ConditioningCombine', { conditioning_1: ['a', 0], conditioning_2: ['b', 0] }),
        a: encode('sky'),
        b: encode('sea'),
      },
      'sky\nsea',
      'several prompts',
    ],
    [
      { sampler: sampler({ steps: ['sum', 0] }), sum: node('SimpleMath+', { value: 'a*2', a: 3 }) },
      'a heron',
      'computes steps',
    ],
    [
      { other: sampler(), again: node('SaveImage', { images: ['other', 0] }) },
      'a heron',
      'several pictures',
    ],
    [{ sampler: node('ImageScale') }, '', 'no sampler'],
  ])('warns where it cannot be sure (%#)', (changes, prompt, warning) => {
    expect(read(changes)).toMatchObject({ prompt, warnings: warned(warning) });
  });

  it("falls back on a saving node's own record", () => {
    expect(readPng({ prompt: comfyGraph(captioned), parameters: INFOTEXT })).toMatchObject({
      generator: 'comfyui',
      prompt: 'a heron, 霧',
      warnings: [],
    });
  });

  it.each([
    { good: node('FluxGuidance', { conditioning: ['good', 0] }) },
    { good: node('Reroute', { '': ['good', 0] }) },
    {
      good: encode(['loop', 0]),
      loop: string(['loop', 0]),
      sampler: sampler({ latent_image: ['sampler', 0], seed: ['loop', 0] }),
    },
  ])('ends on a cycle (%#)', (changes) => {
    expect(read(changes)).toMatchObject({
      prompt: '',
      parameters: { steps: 20 },
      warnings: warned('no prompt'),
    });
  });

  it('cuts text that doubles at every node', () => {
    const doubling = Array.from({ length: 80 }, (_, n) => [
      n + 1,
      node('StringConcatenate', { string_a: [`${n}`, 0], string_b: [`${n}`, 0] }),
    ]);
    const { prompt, warnings } = read({
      ...Object.fromEntries(doubling),
      0: string('x'),
      good: encode(['80', 0]),
    });
    expect(prompt).toHaveLength(LIMITS.promptCharacters);
    expect(warnings).toEqual(warned('was cut'));
  });

  it('gives up on thousands of chained passes', () => {
    const chain = Array.from({ length: 3000 }, (_, n) => [
      n + 1,
      sampler({ latent_image: [`${n}`, 0] }),
    ]);
    expect(
      read({ ...Object.fromEntries(chain), sampler: sampler({ latent_image: ['3000', 0] }) })
        .warnings,
    ).toEqual(warned('too large'));
  });
});

describe('a workflow alone', () => {
  const text = (id, value, links?) => editorNode(id, 'CLIPTextEncode', [value], links);
  const inner = (id, from, to) => ({
    id,
    origin_id: from,
    origin_slot: 0,
    target_id: to,
    target_slot: 0,
  });
  const subgraph = {
    id: 'sub',
    inputs: [{ name: 'text', type: 'STRING' }],
    nodes: [text(1, 'inner', { text: 1 })],
    links: [inner(1, -10, 1), inner(2, 1, -20)],
  };

  it.each([
    ['a comment', comfyWorkflow([text(1, 'a heron /* or an egret */')])],
    [
      'a bypassed node',
      comfyWorkflow(
        [
          editorNode(1, 'ConditioningZeroOut', [], { conditioning: 1 }, { mode: 4 }),
          text(2, 'a heron'),
        ],
        [[1, 2, 0, 1, 0]],
      ),
    ],
    [
      'a variable',
      comfyWorkflow(
        [
          editorNode(1, 'GetNode', ['p']),
          editorNode(3, 'SetNode', ['p'], { value: 1 }),
          text(2, 'a heron'),
        ],
        [[1, 2, 0, 3, 0]],
      ),
    ],
    [
      'a wired widget',
      comfyWorkflow(
        [text(1, 'stale', { text: 1 }), editorNode(2, 'PrimitiveStringMultiline', ['a heron'])],
        [[1, 2, 0, 1, 0]],
      ),
    ],
    ['a subgraph', comfyWorkflow([editorNode(1, 'sub', ['a heron'])], [], [subgraph])],
    [
      'proxy widgets',
      comfyWorkflow(
        [
          editorNode(
            1,
            'sub',
            [null, 'a heron'],
            {},
            {
              properties: {
                proxyWidgets: [
                  ['3', 'seed'],
                  ['-1', 'text'],
                ],
              },
            },
          ),
        ],
        [],
        [subgraph],
      ),
    ],
  ])('reads through %s', (_, workflow) => {
    expect(readPng({ workflow })).toMatchObject({
      generator: 'comfyui',
      prompt: 'a heron',
      parameters: { seed: 7, steps: 20, cfgScale: 6.5, sampler: 'euler' },
    });
  });

  it('warns that a choice was made at run time', () => {
    expect(readPng({ workflow: comfyWorkflow([text(1, 'a {heron|egret}')]) }).warnings).toEqual(
      warned('which was drawn'),
    );
  });

  it('gives up on subgraphs that multiply', () => {
    const levels = Array.from({ length: 40 }, (_, n) => ({
      id: `s${n}`,
      nodes: [1, 2].map((id) => editorNode(id, `s${n + 1}`)),
    }));
    expect(
      readPng({ workflow: comfyWorkflow([editorNode(1, 's0')], [], levels) }).warnings,
    ).toEqual(warned('too large'));
  });
});
