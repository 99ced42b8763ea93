import { describe, expect, it } from '@jest/globals';
import {
  chunk,
  comfyGraph,
  exif,
  INFOTEXT,
  jpeg,
  png,
  readPng,
  readSidecar,
  TAG,
  webp,
} from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

const SHARED = { negativePrompt: 'blur', seed: 7, steps: 20, cfgScale: 6.5 };
const INK = [{ name: 'ink', weight: 0.6 }];

describe('the AUTOMATIC1111 family', () => {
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
});

describe('JSON formats', () => {
  const core = { seed: 7, steps: 20, cfg_scale: 6.5 };
  const novelAi = { seed: 7, steps: 20, scale: 6.5, uc: 'blur' };

  it.each([
    [
      'swarmui',
      {
        prompt: comfyGraph({ good: {} }),
        parameters: {
          sui_image_params: {
            prompt: 'a heron',
            negativeprompt: 'blur',
            ...core,
            loras: ['ink'],
            loraweights: ['0.6'],
          },
        },
      },
      { loras: INK },
    ],
    [
      'fooocus',
      {
        parameters: {
          prompt: 'a heron',
          negative_prompt: 'blur',
          seed: '7',
          steps: 20,
          guidance_scale: 6.5,
          base_model: 'base',
          loras: [['ink', 0.6, 'ab']],
          version: 'Fooocus v2.5.5',
        },
      },
      { model: 'base', loras: INK },
    ],
    [
      'fooocus',
      {
        Comment: {
          Prompt: 'a heron',
          'Negative Prompt': 'blur',
          ...core,
          Sharpness: 2,
          Performance: 'Speed',
          'LoRA 1': 'ink : 0.6',
        },
      },
      { loras: INK },
    ],
    [
      'fooocus',
      {
        parameters:
          'styled\nNegative prompt: styled\nSteps: 20, Seed: 7, CFG scale: 6.5, Raw prompt: a heron, Raw negative prompt: blur, Lora weights: "ink: 0.6", Version: Fooocus v2',
      },
      { loras: INK },
    ],
    [
      'novelai',
      { Software: 'NovelAI', Description: 'a heron', Source: 'V3', Comment: novelAi },
      { model: 'V3' },
    ],
    [
      'novelai',
      {
        Comment: {
          Software: 'NovelAI',
          Comment: JSON.stringify({
            ...novelAi,
            v4_prompt: {
              caption: { base_caption: 'a heron', char_captions: [{ char_caption: 'egret' }] },
            },
          }),
        },
      },
      { v4_prompt: { char_captions: [{ char_caption: 'egret' }] } },
    ],
    [
      'invokeai',
      {
        invokeai_metadata: {
          positive_prompt: 'a heron',
          negative_prompt: 'blur',
          ...core,
          scheduler: 'euler',
          model: { name: 'base' },
          loras: [{ model: { name: 'ink' }, weight: 0.6 }],
        },
      },
      { sampler: 'euler', model: 'base', loras: INK },
    ],
    [
      'invokeai',
      { invokeai: { positive_conditioning: 'a heron', negative_conditioning: 'blur', ...core } },
      {},
    ],
    [
      'invokeai',
      {
        'sd-metadata': {
          model_weights: 'base',
          image: { prompt: [{ prompt: 'a [blur] heron', weight: 1 }], ...core },
        },
      },
      { model: 'base' },
    ],
    [
      'invokeai',
      { Dream: '"a heron [blur]" -s 20 -S 7 -C 6.5 -A k_lms -cf 0.75' },
      { sampler: 'k_lms', cf: 0.75 },
    ],
    ['invokeai', { Dream: 'a heron [blur] -s20 -S7 -C6.5 -Addim' }, { sampler: 'ddim' }],
    [
      'invokeai',
      {
        invokeai_graph: {
          nodes: {
            n: { type: 'compel', prompt: 'blur' },
            p: { type: 'compel', prompt: 'a heron' },
            r: { type: 'noise', seed: 7 },
            d: { type: 'denoise_latents', steps: 20, cfg_scale: 6.5, scheduler: 'euler' },
          },
          edges: [
            ['p', 'positive_conditioning'],
            ['n', 'negative_conditioning'],
            ['r', 'noise'],
          ].map(([id, field]) => ({
            source: { node_id: id },
            destination: { node_id: 'd', field },
          })),
        },
      },
      { sampler: 'euler' },
    ],
  ])('reads %s (%#)', (generator, texts, own) => {
    expect(readPng(texts)).toMatchObject({
      generator,
      prompt: 'a heron',
      parameters: { ...SHARED, ...own },
      warnings: [],
    });
  });

  it('reads Draw Things from XMP', () => {
    const json = JSON.stringify({
      c: 'salt &amp; sea',
      ...novelAi,
      lora: [{ model: 'ink', weight: 0.6 }],
    });
    const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/"><exif:UserComment><rdf:Alt><rdf:li xml:lang="x-default">${json}</rdf:li></rdf:Alt></exif:UserComment></rdf:Description></rdf:RDF></x:xmpmeta>`;
    expect(readGeneration(png(chunk('iTXt', 'XML:com.adobe.xmp\0\0\0\0\0', xmp)))).toMatchObject({
      generator: 'drawthings',
      prompt: 'salt & sea',
      parameters: { ...SHARED, loras: INK },
    });
  });

  it.each([
    `{"mflux_version": "1", "prompt": "it's \\"None\\"", "guidance": 6.5, "lora_paths": ["/Users/ana/ink"], "lora_scales": [0.6], "quantize": null}`,
    `{'mflux_version': '1', 'prompt': 'it\\'s "None"', 'guidance': 6.5, 'lora_paths': ['/Users/ana/ink'], 'lora_scales': [0.6], 'quantize': None}`,
  ])('reads mflux', (comment) => {
    expect(readGeneration(png(chunk('eXIf', exif([TAG.comment, Buffer.from(comment)]))))).toEqual({
      generator: 'mflux',
      prompt: `it's "None"`,
      parameters: { cfgScale: 6.5, loras: INK, mflux_version: '1' },
      warnings: [],
    });
  });

  it('reads early SwarmUI from the camera model tag', () => {
    const block = exif([TAG.model, JSON.stringify({ sui_image_params: { prompt: 'a heron' } })]);
    expect(readGeneration(jpeg(block))).toMatchObject({ generator: 'swarmui', prompt: 'a heron' });
  });

  it.each(['prompt:', 'Prompt: '])('reads a ComfyUI graph after "%s" in WebP', (label) => {
    const block = exif([TAG.make, label + JSON.stringify(comfyGraph())]);
    expect(readGeneration(webp(block))).toMatchObject({ generator: 'comfyui', prompt: 'a heron' });
  });
});

it("splits Midjourney's flags from its prompt", () => {
  const Description =
    'a well-lit heron -- 🪶 --ar 3:2 --no blur, text --seed 7 --tile --v 6.1 Job ID: 00000000-0000-0000-0000-000000000000';
  expect(
    readPng({ Description, Author: 'ana', 'Creation Time': 'Thu, 02 Jan 2025 03:04:05 GMT' }),
  ).toEqual({
    generator: 'midjourney',
    prompt: 'a well-lit heron -- 🪶',
    parameters: { negativePrompt: 'blur, text', seed: 7, model: 'v 6.1', ar: '3:2', tile: true },
    timestamp: new Date('2025-01-02T03:04:05Z'),
    warnings: [],
  });
});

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
