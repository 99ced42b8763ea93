import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { INFOTEXT, readPng, readSidecar } from '../generator-file.fixture.js';
import { parseInfotext } from '../parse-infotext.js';
import { storableParameters } from '../storable.js';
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

/** The prompt and settings that the UI reads from the text. */
function pasted(generator, parameters, rest = {}) {
  const recipe = { prompt: 'a heron', parameters, dimensions, source: { generator }, ...rest };
  const { prompt, fields } = parseInfotext(a1111Text(recipe));
  return { prompt: prompt.trim(), ...fields };
}

it.each([
  ['invokeai', 'euler', 'Euler', undefined],
  ['invokeai', 'euler_k', 'Euler', 'Karras'],
  ['invokeai', 'kdpm_2_a_k', 'DPM2 a', 'Karras'],
  ['invokeai', 'dpmpp_2m', 'DPM++ 2M', 'Uniform'],
  ['invokeai', 'dpmpp_2m_sde_k', 'DPM++ 2M SDE', 'Karras'],
  ['invokeai', 'pndm', 'PLMS', undefined],
  ['invokeai', 'k_euler_a', 'Euler a', undefined],
  ['comfyui', 'dpmpp_2s_ancestral', 'DPM++ 2S a', undefined],
  ['comfyui', 'dpmpp_2m_sde_heun_gpu', 'DPM++ 2M SDE Heun', undefined],
  ['comfyui', 'SamplerEulerAncestral', 'Euler a', undefined],
  ['automatic1111', 'dpmpp_2m_karras', 'DPM++ 2M', 'Karras'],
  ['drawthings', 'DPM++ 2M AYS', 'DPM++ 2M', 'Align Your Steps'],
  ['forge', 'IPNDM_V', 'IPNDM_V', undefined],
])('names the sampler of %s, %s, as the UI labels it', (generator, sampler, label, schedule) => {
  const fields = pasted(generator, { sampler });
  expect([fields.Sampler, fields['Schedule type']]).toEqual([label, schedule]);
});

it.each(['dpmpp_2s', 'dpmpp_3m', 'tcd', 'deis', 'euler_cfg_pp', 'res_multistep'])(
  'gives no label to %s, which the UI lacks, and says so',
  (sampler) => {
    const fields = pasted('comfyui', { sampler, scheduler: 'linear_quadratic' });
    expect([fields.Sampler, fields['Schedule type'], fields['Not reproduced']]).toEqual([
      undefined,
      undefined,
      `sampler ${sampler}; schedule linear_quadratic`,
    ]);
  },
);

it.each([
  ['comfyui', { sampler: 'uni_pc_bh2' }, { Sampler: 'UniPC', 'UniPC variant': 'bh2', RNG: 'CPU' }],
  ['comfyui', { CLIPSetLastLayer: { stop_at_clip_layer: -2 } }, { 'Clip skip': 2 }],
  ['invokeai', { clip_skip: 1 }, { 'Clip skip': 2 }],
  ['fooocus', { clip_skip: 2 }, { 'Clip skip': 2 }],
  ['comfyui', { FluxGuidance: { guidance: 2.5 } }, { 'CFG scale': 1, 'Distilled CFG Scale': 2.5 }],
  [
    'comfyui',
    {
      EmptyLatentImage: { width: 416, height: 608 },
      LatentUpscaleBy: { upscale_method: 'nearest-exact', scale_by: 2 },
      KSampler: { steps: 14, cfg: 8, sampler_name: 'dpmpp_2m', scheduler: 'simple', denoise: 0.5 },
    },
    {
      Size: '416x608',
      'Hires resize': '832x1216',
      'Denoising strength': 0.5,
      'Hires steps': 14,
      'Hires upscaler': 'Latent (nearest-exact)',
      'Hires sampler': 'DPM++ 2M',
    },
  ],
])('translates from %s %j', (generator, parameters, expected) => {
  expect(pasted(generator, parameters)).toMatchObject(expected);
});

it('gives a denoising strength only to a run that starts from a picture', () => {
  const strengthOf = (operation) =>
    pasted('comfyui', { denoise: 0.8700000000000001 }, { operation })['Denoising strength'];
  expect(['img2img', 'generate'].map(strengthOf)).toEqual([0.87, undefined]);
});

it('names embeddings as the UI does', () => {
  const negativePrompt = '(embedding:bad\\hands.pt:1.2), blur';
  expect(pasted('comfyui', { negativePrompt }, { prompt: 'embedding:ink, a heron' })).toMatchObject(
    {
      prompt: 'ink, a heron',
      'Negative prompt': '(hands:1.2), blur',
    },
  );
});

it.each([
  'Lora hashes: "Ink Wash: ab12"',
  'Civitai resources: [{"type":"lora","weight":0.8,"modelName":"Ink Wash"}]',
])('adds no tag for a LoRA known only from %s', (setting) => {
  const { generator, parameters } = readPng({
    parameters: `a heron\nSteps: 20, Seed: 7, ${setting}`,
  });
  expect(pasted(generator, parameters)).toMatchObject({
    prompt: 'a heron',
    'Not reproduced': 'LoRA Ink Wash',
  });
});

it('leaves out a key that a caller gave', () => {
  const parameters = { steps: 20, fal_key: 'c0ffee-1234-5678' };
  expect(a1111Text({ prompt: 'a heron', parameters, dimensions })).not.toContain('c0ffee');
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
