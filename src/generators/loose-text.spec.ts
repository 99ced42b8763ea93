import { describe, expect, it } from '@jest/globals';
import { INFOTEXT, readPng, readSidecar, SHARED } from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

it.each([
  ['42.0', 42],
  ['18446744073709551615.0', '18446744073709551615'],
  ['abc', 'abc'],
  ['-1', undefined],
  ['random', undefined],
])('reads the seed %j as %j', (written, seed) => {
  expect(readPng({ prompt: 'a heron', seed: written, steps: '20' }).parameters.seed).toBe(seed);
});

describe('one setting a chunk', () => {
  it('is read without the tags of the picture itself', () => {
    expect(
      readPng({
        Software: 'a script',
        prompt: 'a heron',
        negative_prompt: 'blur',
        seed: '7',
        num_inference_steps: '20',
        guidance_scale: '6.5',
        use_stable_diffusion_model: 'base',
        clip_skip: '2',
      }),
    ).toEqual({
      generator: null,
      prompt: 'a heron',
      parameters: { ...SHARED, model: 'base', clip_skip: 2 },
      operation: 'generate',
      inputs: [],
      warnings: [],
    });
  });

  it('does not take a damaged graph for a prompt', () => {
    expect(readPng({ prompt: '{"3": {"inputs": {"seed": 1' }).prompt).toBe('');
  });
});

describe('one setting a line', () => {
  it.each([
    'Prompt: a heron\nat dawn\nNegative Prompt: blur\nSeed: 7\nSteps: 20\nGuidance Scale: 6.5\n',
    'seed: 7\nsteps: 20\ncfg: 6.5\n\nPositive prompt:\na heron\nat dawn\n\nnegative_prompt: blur',
    'a heron\nat dawn\nNegative Prompt: blur\nSteps: 20\nCFG scale: 6.5\nSeed: 7',
  ])('is read from %j', (text) => {
    expect(readSidecar('a.txt', text)).toEqual({
      generator: null,
      prompt: 'a heron\nat dawn',
      parameters: SHARED,
      operation: 'generate',
      inputs: [],
      warnings: [],
    });
  });

  it('keeps the headings of a prompt in it, and unknown settings out of it', () => {
    const text = 'Prompt: a poster\nStyle: ink\nSeed: 7\nClip skip: 2\nSteps: 20';
    expect(readSidecar('a.txt', text)).toMatchObject({
      prompt: 'a poster\nStyle: ink',
      parameters: { seed: 7, steps: 20, 'Clip skip': 2 },
    });
  });

  it.each(['Subject: a heron\nModel: a tall woman', 'a packet\nSeed: sunflower\nSteps: stone'])(
    'leaves the prompt %j whole',
    (prompt) => {
      expect(readSidecar('a.txt', prompt)).toMatchObject({ prompt, parameters: {} });
    },
  );
});

it('finds the negative prompt of a plain sidecar in any case', () => {
  expect(readSidecar('a.txt', 'a heron\nNEGATIVE PROMPT: blur')).toMatchObject({
    prompt: 'a heron',
    parameters: { negativePrompt: 'blur' },
  });
});

describe("AUTOMATIC1111's text", () => {
  it.each(['a heron', 'Subject: a heron'])('is read with its line breaks lost: %s', (prompt) => {
    const parameters = `${prompt} Negative prompt: blur Steps: 20, Sampler: Euler, CFG scale: 6.5, Seed: 7`;
    expect(readPng({ parameters })).toMatchObject({ prompt, parameters: SHARED });
  });

  it('finds no prompt in settings that start with another name', () => {
    expect(readPng({ parameters: 'Model: base, Steps: 20, Sampler: Euler' })).toMatchObject({
      prompt: '',
      parameters: { model: 'base', steps: 20 },
    });
  });

  it('has settings named in any script', () => {
    const { parameters } = readPng({ parameters: `${INFOTEXT}, 模型: base, Größe: 2` });
    expect(parameters).toMatchObject({ seed: 7, 模型: 'base', Größe: 2 });
  });

  it('is read from the comment of a GIF', () => {
    const text = Buffer.from(INFOTEXT);
    const gif = Buffer.concat([
      Buffer.from('GIF89a'),
      Buffer.from('01000100800000000000ffffff21f9040000000000', 'hex'),
      Buffer.from([0x21, 0xfe, 10, ...text.subarray(0, 10), text.length - 10]),
      text.subarray(10),
      Buffer.from('002c00000000010001000002024401003b', 'hex'),
    ]);
    expect(readGeneration(gif)).toMatchObject({ prompt: 'a heron, 霧', parameters: SHARED });
  });
});

it('reads a NovelAI wrapper that names its version', () => {
  const Comment = { Software: 'NovelAI Diffusion V4.5', Comment: '{"prompt": "a heron"}' };
  expect(readPng({ Comment })).toMatchObject({ generator: 'novelai', prompt: 'a heron' });
});
