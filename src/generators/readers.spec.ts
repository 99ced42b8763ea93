import { describe, expect, it } from '@jest/globals';
import {
  chunk,
  comfyGraph,
  exif,
  jpeg,
  png,
  readPng,
  SHARED,
  TAG,
  webp,
} from './generator-file.fixture.js';
import { readGeneration } from './read-generation.js';

const INK = [{ name: 'ink', weight: 0.6 }];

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
              caption: { base_caption: 'a heron', char_captions: [] },
            },
          }),
        },
      },
      {},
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
      operation: 'generate',
      inputs: [],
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
      operation: 'generate',
      inputs: [],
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
    operation: 'generate',
    inputs: [],
    warnings: [],
  });
});
