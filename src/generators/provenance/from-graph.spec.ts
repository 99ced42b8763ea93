import { expect, it } from '@jest/globals';
import { comfyGraph, node, readPng, sampler } from '../generator-file.fixture.js';

const load = (image) => node('LoadImage', { image });
const from = (id, slot = 0) => [id, slot];
const encoded = { a: load('a.png'), latent: node('VAEEncode', { pixels: from('a') }) };
const repaint = (id) => sampler({ denoise: 0.5, latent_image: from(id) });
const save = (id) => node('SaveImage', { images: from(id) });
const controlNet = (id) => node('ControlNetApply', { conditioning: from('good'), image: from(id) });

function provenance(texts) {
  const { operation, inputs } = readPng(texts);
  return [operation, ...inputs.map(({ role, fileName }) => `${role} ${fileName}`)];
}

it.each([
  ['a loose loader', { a: load('a.png') }, ['generate']],
  [
    'a hires fix',
    {
      big: node('LatentUpscale', { samples: from('sampler') }),
      second: repaint('big'),
      save: save('second'),
    },
    ['generate'],
  ],
  ['img2img', { ...encoded, sampler: repaint('latent') }, ['img2img', 'source a.png']],
  [
    'img2img with a hires fix',
    {
      ...encoded,
      sampler: repaint('latent'),
      big: node('LatentUpscale', { samples: from('sampler') }),
      second: repaint('big'),
      save: save('second'),
    },
    ['img2img', 'source a.png'],
  ],
  [
    'an upscale',
    {
      a: load('a.png'),
      big: node('ImageUpscaleWithModel', { image: from('a') }),
      save: save('big'),
    },
    ['upscale', 'source a.png'],
  ],
  [
    'an upscale that is refined',
    {
      a: load('a.png'),
      big: node('ImageUpscaleWithModel', { image: from('a') }),
      latent: node('VAEEncode', { pixels: from('big') }),
      sampler: repaint('latent'),
    },
    ['upscale', 'source a.png'],
  ],
  [
    'a painted mask',
    {
      a: load('a.png'),
      latent: node('VAEEncodeForInpaint', { pixels: from('a'), mask: from('a', 1) }),
      sampler: sampler({ denoise: 1, latent_image: from('latent') }),
    },
    ['inpaint', 'source a.png'],
  ],
  [
    'a mask from a file',
    {
      ...encoded,
      m: load('m.png'),
      mask: node('ImageToMask', { image: from('m') }),
      masked: node('SetLatentNoiseMask', { samples: from('latent'), mask: from('mask') }),
      sampler: repaint('masked'),
    },
    ['inpaint', 'mask m.png', 'source a.png'],
  ],
  [
    'a ControlNet whose picture also sets the size',
    {
      ...encoded,
      control: controlNet('a'),
      sampler: sampler({ denoise: 1, positive: from('control'), latent_image: from('latent') }),
    },
    ['generate', 'control a.png'],
  ],
  [
    'an IP-Adapter',
    {
      a: load('a.png'),
      adapter: node('IPAdapterAdvanced', { model: from('loader'), image: from('a') }),
      sampler: sampler({ model: from('adapter') }),
    },
    ['generate', 'reference a.png'],
  ],
  [
    'a picture that is only measured',
    {
      a: load('a.png'),
      size: node('GetImageSize', { image: from('a') }),
      empty: node('EmptyLatentImage', { width: from('size') }),
      sampler: sampler({ latent_image: from('empty') }),
    },
    ['generate'],
  ],
  [
    'a watermark',
    {
      a: load('logo.png'),
      paste: node('ImageCompositeMasked', { destination: from('sampler'), source: from('a') }),
      save: save('paste'),
    },
    ['generate', 'reference logo.png'],
  ],
  [
    'a switch set to text',
    {
      ...encoded,
      empty: node('EmptyLatentImage'),
      pick: node('LatentSwitch', {
        switch: false,
        on_true: from('latent'),
        on_false: from('empty'),
      }),
      sampler: repaint('pick'),
    },
    ['generate'],
  ],
  [
    'Kontext',
    {
      ...encoded,
      edit: node('ReferenceLatent', { conditioning: from('good'), latent: from('latent') }),
      sampler: sampler({ denoise: 1, positive: from('edit'), latent_image: from('latent') }),
    },
    ['edit', 'source a.png'],
  ],
  [
    'Qwen Edit',
    {
      a: load('a.png'),
      b: load('b.png'),
      good: node('TextEncodeQwenImageEditPlus', {
        prompt: 'add the hat',
        image2: from('a'),
        image1: from('b'),
      }),
    },
    ['edit', 'source b.png', 'reference a.png'],
  ],
  [
    'a hosted model',
    {
      a: load('a.png'),
      sampler: node('GeminiImageNode', {
        prompt: 'darker',
        seed: 1,
        'model.images.image_1': from('a'),
      }),
    },
    ['edit', 'source a.png'],
  ],
  [
    'a language model that describes a picture',
    {
      a: load('a.png'),
      words: node('GeminiNode', { prompt: 'describe', seed: 1, images: from('a') }),
      good: node('CLIPTextEncode', { text: from('words') }),
    },
    ['generate', 'reference a.png'],
  ],
])('tells what went into %s', (_, changes, expected) => {
  expect(provenance({ prompt: comfyGraph(changes) })).toEqual(expected);
});

it("gives a picture's bare name and its hash", () => {
  const imageHash = 'ab'.repeat(32);
  const a = { ...load('day\\one/a_00001_.png [output]'), is_changed: [imageHash] };
  expect(
    readPng({ prompt: comfyGraph({ ...encoded, a, sampler: repaint('latent') }) }).inputs,
  ).toEqual([{ role: 'source', fileName: 'a_00001_.png', imageHash }]);
});

it("follows InvokeAI's graph, whose fields name pictures themselves", () => {
  const nodes = {
    encode: { type: 'i2l', image: { image_name: 'a.png' } },
    edges: { type: 'controlnet', image: { image_name: 'b.png' } },
    denoise: { type: 'denoise_latents', steps: 20 },
    decode: { type: 'l2i' },
  };
  const edges = [
    ['encode', 'denoise', 'latents'],
    ['edges', 'denoise', 'control'],
    ['denoise', 'decode', 'latents'],
  ].map(([source, node_id, field]) => ({
    source: { node_id: source },
    destination: { node_id, field },
  }));
  expect(provenance({ invokeai_graph: { nodes, edges } })).toEqual([
    'img2img',
    'control b.png',
    'source a.png',
  ]);
});
