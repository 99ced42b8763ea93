import { expect, it } from '@jest/globals';
import { readSidecar } from './generator-file.fixture.js';

it.each([
  ['SD.Next', (n) => `a cat\nSteps: 20, Seed: ${n}, App: SD.Next, Index: 1x${n}`],
  ['AUTOMATIC1111', (n) => `a cat\nSteps: 20, Seed: ${n}, Batch size: 2, Batch pos: ${n}`],
  [
    'stable-diffusion.cpp',
    (n) => `a cat\nSteps: 20, Seed: ${n}, Version: stable-diffusion.cpp, SDCPP: {"seed":${n}}`,
  ],
  [
    'Fooocus',
    (n) => ({
      prompt: 'a cat',
      seed: n,
      version: 'Fooocus',
      prompt_expansion: `${n}`,
      full_prompt: [n],
    }),
  ],
  [
    'NovelAI',
    (n) => ({ prompt: 'a cat', uc: '', seed: n, extra_noise_seed: n, signed_hash: `${n}` }),
  ],
  [
    'Draw Things',
    (n) => ({ c: 'a cat', seed: n, profile: { duration: n }, v2: { seed: n, id: n } }),
  ],
  [
    'SwarmUI',
    (n) => ({ sui_image_params: { prompt: 'a cat', seed: n, generation_time: `${n} s` } }),
  ],
  [
    'mflux',
    (n) => ({
      mflux_version: '1',
      prompt: 'a cat',
      seed: n,
      generation_time_seconds: n,
      created_at: `${n}`,
    }),
  ],
])('gives two files of a %s batch the same parameters but for the seed', (_, text) => {
  const [first, second] = [1, 2].map((n) => readSidecar('a.txt', text(n)).parameters);
  expect(second).toEqual({ ...first, seed: 2 });
});
