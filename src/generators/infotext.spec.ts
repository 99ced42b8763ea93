import { expect, it } from '@jest/globals';
import { comfyGraph, INFOTEXT, readPng, SHARED } from './generator-file.fixture.js';

const INK = [{ name: 'ink', weight: 0.6 }];

it('names the shared settings and keeps the rest', () => {
  const parameters = `a heron <lora:ink:0.6>\n\n  at dawn\nNegative prompt: blur\nSteps: 20, Sampler: DPM++ 2M, Schedule type: Karras, CFG scale: 6.5, Seed: 7, Model hash: 12345678, Model: base, v2, Lora hashes: "ink: ab, wash: cd", Hashes: {"a": "}, B: 1", "c": [1]}, Clip skip: 2`;
  expect(readPng({ parameters })).toEqual({
    generator: 'automatic1111',
    prompt: 'a heron <lora:ink:0.6>\n\n  at dawn',
    parameters: {
      ...SHARED,
      sampler: 'DPM++ 2M',
      scheduler: 'Karras',
      model: 'base, v2',
      loras: INK,
      'Model hash': '12345678',
      'Lora hashes': 'ink: ab, wash: cd',
      Hashes: { a: '}, B: 1', c: [1] },
      'Clip skip': 2,
    },
    operation: 'generate',
    inputs: [],
    warnings: [],
  });
});

it.each([
  ['empty', '', ''],
  ['JSON', '{"prompt": "x"}\n', '{"prompt": "x"}'],
  ['like settings', 'Steps: 3, Seed: 1\n', 'Steps: 3, Seed: 1'],
  ['headed', 'poster\nTemplate: A4\nNegative prompt: \n', 'poster\nTemplate: A4'],
])('reads a prompt that is %s', (_, text, prompt) => {
  const read = readPng({ parameters: `${text}Steps: 20, Sampler: Euler, Seed: 7` });
  expect(read).toMatchObject({ prompt, parameters: { seed: 7, negativePrompt: '' } });
});

it.each([
  'a cat\nNegative prompt: blur\nTemplate: a {cat|dog}\nSteps: 20, Seed: 7',
  'a cat\nNegative prompt: blur\nSteps: 20, Seed: 7\nTemplate: a {cat|dog}',
])('keeps a template out of the prompts', (parameters) => {
  expect(readPng({ parameters })).toMatchObject({
    prompt: 'a cat',
    parameters: { negativePrompt: 'blur', seed: 7, Template: 'a {cat|dog}' },
  });
});

it.each([
  ['Version: v1.10.1', 'automatic1111'],
  ['Version: f2.0.1v1.10.1-previous-1', 'forge'],
  ['Version: neo', 'forge'],
  ['App: SD.Next', 'sdnext'],
  ['Backend: Original, Operations: txt2img', 'sdnext'],
  ['Version: stable-diffusion.cpp', 'stable-diffusion-cpp'],
  ['Version: Fooocus v2.5.5', 'fooocus'],
  ['Version: ComfyUI', 'comfyui'],
  ['Civitai resources: []', 'civitai'],
  ['Version: v1.9.0, Civitai resources: []', 'automatic1111'],
])('takes "%s" for %s', (mark, generator) => {
  expect(readPng({ parameters: `${INFOTEXT}, ${mark}` })).toMatchObject({
    generator,
    parameters: SHARED,
  });
});

it('warns when only the layout points to SD.Next', () => {
  expect(readPng({ parameters: 'a cat\nSteps: 20, Seed: 7, Model hash: ab' })).toMatchObject({
    generator: 'sdnext',
    warnings: [expect.stringContaining('does not name its generator')],
  });
});

it("reads Civitai's resources and date", () => {
  const resources = [
    { type: 'checkpoint', modelName: 'base' },
    { type: 'lora', modelName: 'ink', weight: 0.6 },
  ];
  const parameters = `${INFOTEXT}, Created Date: 2025-01-02T03:04:05.1234567Z, Civitai resources: ${JSON.stringify(resources)}`;
  expect(readPng({ parameters })).toMatchObject({
    parameters: { model: 'base', loras: INK },
    timestamp: new Date('2025-01-02T03:04:05.123Z'),
  });
});

it("prefers the request in one of Civitai's graphs", () => {
  const prompt = {
    ...comfyGraph(),
    extraMetadata: JSON.stringify({ prompt: 'typed', steps: 30 }),
  };
  expect(readPng({ prompt })).toMatchObject({
    generator: 'civitai',
    prompt: 'typed',
    parameters: { steps: 30, seed: 7 },
  });
});
