import { expect, it } from '@jest/globals';
import {
  comfyGraph,
  encode,
  INFOTEXT,
  node,
  readComfy,
  readPng,
  sampler,
  string,
} from '../generator-file.fixture.js';

const warned = (words) => expect.arrayContaining([expect.stringContaining(words)]);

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
  expect(readComfy(changes)).toMatchObject({ prompt, warnings: warned(warning) });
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
  expect(readComfy(changes)).toMatchObject({
    prompt: '',
    parameters: { steps: 20 },
    warnings: warned('no prompt'),
  });
});

it('reads the first of thousands of chained passes', () => {
  const chain = Array.from({ length: 5000 }, (_, n) => [
    n + 1,
    sampler({ latent_image: [`${n}`, 0] }),
  ]);
  expect(
    readComfy({
      ...Object.fromEntries(chain),
      0: sampler({ seed: 1 }),
      sampler: sampler({ latent_image: ['5000', 0] }),
    }),
  ).toMatchObject({ prompt: 'a heron', parameters: { seed: 1 } });
});

it('follows a prompt and a picture through thousands of nodes', () => {
  const chain = (name, type, input) =>
    Array.from({ length: 4500 }, (_, n) => [
      `${name}${n + 1}`,
      { class_type: type, inputs: { [input]: [`${name}${n}`, 0] } },
    ]);
  const prompt = comfyGraph({
    ...Object.fromEntries(chain('text', 'ConditioningSetTimestepRange', 'conditioning')),
    ...Object.fromEntries(chain('image', 'ImageInvert', 'image')),
    text0: { class_type: 'CLIPTextEncode', inputs: { text: 'a fox' } },
    image0: { class_type: 'LoadImage', inputs: { image: 'in.png' } },
    latent: { class_type: 'VAEEncode', inputs: { pixels: ['image4500', 0] } },
    sampler: sampler({ positive: ['text4500', 0], latent_image: ['latent', 0], denoise: 0.5 }),
  });
  expect(readPng({ prompt })).toMatchObject({
    prompt: 'a fox',
    operation: 'img2img',
    inputs: [{ fileName: 'in.png' }],
  });
});
