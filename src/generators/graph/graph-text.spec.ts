import { expect, it } from '@jest/globals';
import { LIMITS } from '../../platform/limits.js';
import { encode, node, readComfy, sampler, string } from '../generator-file.fixture.js';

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
  expect(readComfy(changes)).toMatchObject({
    prompt,
    parameters: { negativePrompt },
    warnings: [],
  });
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
  expect(
    readComfy({ ...sources, via: node(type, inputs), good: encode(['via', 0]) }),
  ).toMatchObject({
    prompt,
    warnings: [],
  });
});

it('cuts text that doubles at every node', () => {
  const doubling = Array.from({ length: 80 }, (_, n) => [
    n + 1,
    node('StringConcatenate', { string_a: [`${n}`, 0], string_b: [`${n}`, 0] }),
  ]);
  const { prompt, warnings } = readComfy({
    ...Object.fromEntries(doubling),
    0: string('x'),
    good: encode(['80', 0]),
  });
  expect(prompt).toHaveLength(LIMITS.promptCharacters);
  expect(warnings).toContainEqual(expect.stringContaining('was cut'));
});
