import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { INFOTEXT, readPng, readSidecar } from '../formats/generator-file.fixture.js';
import { storableParameters } from '../formats/storable.js';
import { samplerLabel, schedulerLabel } from './a1111-names.js';
import { a1111Text } from './a1111-text.js';

const dimensions = { width: 832, height: 1216 };

it("gives AUTOMATIC1111's own text back as it was", () => {
  const parameters =
    'a heron <lora:ink:0.6>\nat dawn\nNegative prompt: blur\nSteps: 20, Sampler: DPM++ 2M, Schedule type: Karras, CFG scale: 6.5, Seed: 7, Size: 416x608, Model: base, Hires upscale: 2, Lora hashes: "ink: ab", Version: v1.10.1';
  expect(a1111Text({ ...readPng({ parameters }), dimensions })).toBe(parameters);
});

it("writes another generator's settings as the UI takes them", () => {
  const parameters = {
    seed: '18446744073709551615',
    steps: 20,
    cfgScale: 6.5,
    sampler: 'dpmpp_2m_sde_gpu',
    scheduler: 'sgm_uniform',
    model: 'base.safetensors',
    loras: [{ name: 'styles\\Ink.safetensors', weight: 0.6 }],
    'FluxGuidance.guidance': 3.5,
  };
  const text = a1111Text({ prompt: 'a heron', parameters, dimensions });
  expect(text.split(', Pentimento: ')[0]).toBe(
    'a heron <lora:Ink:0.6>\nSteps: 20, Sampler: DPM++ 2M SDE, Schedule type: SGM Uniform, CFG scale: 6.5, Seed: 18446744073709551615, Size: 832x1216, Model: base.safetensors',
  );
  const edited = readSidecar(
    'a.txt',
    text.replace('heron', 'crane').replace('Steps: 20', 'Steps: 30'),
  );
  expect([edited.prompt, edited.parameters]).toEqual(['a crane', { ...parameters, steps: 30 }]);
});

it('spells samplers and schedules as the UI labels them', () => {
  expect(
    ['k_euler_a', 'dpm_2_ancestral', 'dpmpp_2s_ancestral', 'uni_pc', 'lms', 'DPM++ 2M'].map(
      samplerLabel,
    ),
  ).toEqual(['Euler a', 'DPM2 a', 'DPM++ 2S a', 'UniPC', 'LMS', 'DPM++ 2M']);
  expect(['karras', 'ddim_uniform', 'Align Your Steps'].map(schedulerLabel)).toEqual([
    'Karras',
    'DDIM',
    'Align Your Steps',
  ]);
});

it('gives any prompt and settings again when it is imported', () => {
  const pieces = [
    '\n',
    '\r\n',
    '\u2028',
    ', ',
    ': ',
    '"',
    '\\',
    '{',
    '[',
    ' ',
    '20',
    '-1',
    '猫',
    'é',
    'None',
    'Fooocus',
    'Negative prompt: ',
    'Template: ',
    'Prompt: ',
    'Steps: 3, Seed: 1',
    '<lora:ink:1>',
    'Postprocess upscaler: x',
    ', Pentimento: "{}"',
    INFOTEXT,
  ];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 6 })), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const known = [
    'seed',
    'Seed',
    'steps',
    'cfgScale',
    'cfg',
    'sampler',
    'scheduler',
    'model',
    'negativePrompt',
    'negative',
    'loras',
    'lora_1',
    'Size',
    'width',
    'Version',
    'App',
    'Template',
    'Pentimento',
    'Civitai metadata',
    'Postprocess upscaler',
    'KSampler.denoise',
  ];
  const value = fc.oneof(
    text,
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.bigInt(0n, 2n ** 64n).map(String),
    fc.array(fc.record({ name: text, weight: fc.integer({ min: -2, max: 2 }) }), { maxLength: 2 }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const settings = fc.dictionary(
    fc.oneof({ arbitrary: fc.constantFrom(...known), weight: 3 }, { arbitrary: text, weight: 1 }),
    value,
    { maxKeys: 8 },
  );
  fc.assert(
    fc.property(text, settings, (typed, given) => {
      // An import trims the prompt and leaves out what is private, whatever the file.
      const prompt = typed.trim();
      const parameters = storableParameters(JSON.parse(JSON.stringify(given)), new Set());
      const written = a1111Text({ prompt, parameters, dimensions });
      for (const again of [readSidecar('a.txt', written), readPng({ parameters: written })]) {
        expect([again.prompt, again.parameters]).toEqual([prompt, parameters]);
      }
      const lastLine = written.split('\n').at(-1);
      expect(lastLine).toMatch(/^(?:\w[\w /-]+: (?:"(?:\\.|[^\\"])*"|[^,]*)(?:, |$)){3,}$/);
    }),
    { seed: 12, numRuns: 600 },
  );
});
