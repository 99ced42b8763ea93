import { expect, it } from '@jest/globals';
import {
  comfyGraph,
  encode,
  node,
  readComfy,
  readPng,
  sampler,
} from '../generator-file.fixture.js';

it('gives the settings of the sampler, and those of other nodes by type', () => {
  expect(
    readComfy({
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

it('gathers the parts of a custom sampler', () => {
  const { parameters, prompt } = readComfy({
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
  const { parameters } = readComfy({
    base: sampler({ seed: 1, steps: 30 }),
    sampler: sampler({ latent_image: ['base', 0] }),
  });
  expect(parameters).toMatchObject({ seed: 1, steps: 30, KSampler: { steps: 20 } });
  expect(parameters.KSampler).not.toHaveProperty('seed');
});

it('lists the LoRAs that are switched on, in the order applied', () => {
  const { parameters } = readComfy({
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
