import { expect, it } from '@jest/globals';
import { comfyGraph, encode, node, readComfy, sampler, string } from '../generator-file.fixture.js';
import { Metadata } from '../metadata.js';
import { readComfyUi } from '../readers/comfyui.js';

it.each([
  [
    'parts and a delimiter',
    { string_4: ['b', 0], string_1: ['a', 0], delimiter: ' ' },
    'heron egret',
  ],
  ['parts named by letter', { b: ['b', 0], a: ['a', 0], separator: '+' }, 'heron+egret'],
  [
    'phrases to switch on',
    {
      words: {
        __value__: [
          { text: 'ink', active: true },
          { text: 'oil', active: false },
        ],
      },
    },
    'ink',
  ],
  ['a list of LoRAs', { text: '<lora:ink:1>', loras: [] }, ''],
  ['a prefix and a suffix', { suffix: '!', text: ['a', 0], prefix: 'a ' }, 'a heron!'],
  ['a format', { f_string: '{{{b}}} {a}', 'values.a': ['a', 0], 'values.b': 3 }, '{3} heron'],
  [
    'text under a name of its own',
    { size: 'large', scene_description: 'a heron at dawn' },
    'a heron at dawn',
  ],
])('reads a string node with %s', (_, inputs, prompt) => {
  const changes = { a: string('heron'), b: string('egret'), via: node('Odd', inputs) };
  expect(readComfy({ ...changes, good: encode(['via', 0]) }).prompt).toBe(prompt);
});

it('gives no prompt for one line out of a list', () => {
  const via = node('Text Random Line', { text: 'a heron\nan egret', seed: 3 });
  expect(readComfy({ via, good: encode(['via', 0]) })).toMatchObject({
    prompt: '',
    warnings: expect.arrayContaining([expect.stringContaining('picks from a list')]),
  });
});

it.each([
  [
    'an encoder',
    node('Odd', { main_text: 'a heron at dawn', mode: 'very high quality', clip: ['loader', 1] }),
  ],
  ['a filter', node('Odd', { signal: ['text', 0], vae: ['loader', 2] })],
  [
    'a switch',
    node('OddSwitch', { use_first: ['not', 0], if_true: ['bad', 0], if_false: ['text', 0] }),
  ],
])('finds the prompt behind %s with names of its own', (_, good) => {
  const not = node('ComfyNotNode', { value: true });
  expect(readComfy({ good, not, text: encode('a heron at dawn') }).prompt).toBe('a heron at dawn');
});

it.each([
  ['under a name of its own', { loader: node('Odd', { vae_file: 'v.sft', weights: 'base.sft' }) }],
  [
    'past a node that names its input otherwise',
    {
      first: node('UNETLoader', { unet_name: 'base.sft' }),
      loader: node('Odd', { opt_model: ['first', 0], model_name: 'patch.sft' }),
    },
  ],
  [
    'rather than the text encoder',
    {
      first: node('OddLoader', { model: 'base.sft' }),
      loader: node('OddPatch', { model: ['first', 0] }),
      good: node('OddTextEncode', { model_name: 't5.sft', positive_prompt: 'a heron' }),
      sampler: node('OddSampler', { text_embeds: ['good', 0], model: ['loader', 0], steps: 4 }),
    },
  ],
])('finds the model %s', (_, changes) => {
  expect(readComfy(changes).parameters.model).toBe('base.sft');
});

it.each([
  [
    'LoadLoraModel',
    {
      'loras.0.lora_name': 'off',
      'loras.0.enabled': false,
      'loras.1.lora_name': 'ink',
      'loras.1.strength': 0.6,
    },
  ],
  ['Power Prompt (rgthree)', { prompt: 'a heron <lora:ink:0.6>', opt_model: ['loader', 0] }],
  ['LoraTagLoader', { text: ['tags', 0] }],
  ['LoraLoader', { lora_name: ['name', 0], strength_clip: 1, strength_model: 0.6 }],
])('reads the LoRAs of %s', (type, inputs) => {
  const { parameters } = readComfy({
    tags: string('<lora:ink:0.6>'),
    name: node('easy loraNames', { lora_name: 'ink' }),
    via: node(type, inputs),
    sampler: sampler({ model: ['via', 0] }),
  });
  expect(parameters.loras).toEqual([{ name: 'ink', weight: 0.6 }]);
});

it.each([
  ['out_00003_.png', 'a heron', 0],
  ['boat_00003_.png', 'a boat', 0],
  ['mask_00003_.png', '', 1],
  ['renamed.png', 'a heron', 1],
])('reads the branch that saved %s', (fileName, prompt, warnings) => {
  const graph = comfyGraph({
    boat: encode('a boat'),
    other: sampler({ positive: ['boat', 0] }),
    saveBoat: node('SaveImage', { images: ['other', 0], filename_prefix: 'boat' }),
    photo: node('LoadImage', { image: 'a.png' }),
    saveMask: node('SaveImage', { images: ['photo', 0], filename_prefix: 'mask' }),
  });
  const reading = readComfyUi(new Metadata([['prompt', JSON.stringify(graph)]], [], fileName));
  expect(reading.prompt).toBe(prompt);
  expect(reading.warnings).toHaveLength(warnings);
});
