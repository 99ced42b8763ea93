import { expect, it } from '@jest/globals';
import { INFOTEXT, readPng } from '../generator-file.fixture.js';

function provenance(texts) {
  const { operation, inputs } = readPng(texts);
  return [operation, ...inputs.map(({ role, fileName }) => `${role} ${fileName}`)];
}

it.each([
  ['Version: v1.10.1', 'generate'],
  ['Denoising strength: 0.4, Hires upscale: 2', 'generate'],
  ['Denoising strength: 0.4, First pass size: 0x0', 'generate'],
  ['ADetailer denoising strength: 0.4, ADetailer mask blur: 4', 'generate'],
  ['Denoising strength: 1', 'generate'],
  ['Denoising strength: 0.4, Version: neo', 'img2img'],
  ['Denoising strength: 0.4, Mask blur: 4', 'img2img'],
  ['Denoising strength: 1, Mask blur: 4, Version: v1.10.1', 'inpaint'],
  ['Denoising strength: 0.2, Ultimate SD upscale mask_blur: 8', 'upscale'],
  ['App: SD.Next, Operations: "inpaint; hires; txt2img"', 'generate'],
  ['App: SD.Next, Operations: img2img, Pipeline: QwenImageEditPipeline', 'edit'],
  ['App: SD.Next, Operations: img2img, Model: Ink Edition', 'img2img'],
  ['Civitai metadata: {"workflow": "img2img:upscale"}', 'upscale'],
])('takes the settings "%s" for %s', (settings, operation) => {
  expect(provenance({ parameters: `${INFOTEXT}, ${settings}` })).toEqual([operation]);
});

it.each([
  [
    {
      parameters: INFOTEXT,
      postprocessing: 'Postprocess upscale by: 2, Postprocess upscaler: Lanczos',
    },
    'a heron, 霧',
  ],
  [{ comment: 'Postprocess upscale by: 2, Postprocess upscaler: Lanczos' }, ''],
])('reads an upscale from the Extras tab (%#)', (texts, prompt) => {
  expect(readPng(texts)).toMatchObject({
    prompt,
    operation: 'upscale',
    parameters: { 'Postprocess upscale by': 2 },
  });
});

const image = (image_name) => ({ image: { image_name } });
const invokeAi = (fields) => ({ invokeai_metadata: { positive_prompt: 'x', ...fields } });
const swarm = (fields, extra) => ({
  parameters: { sui_image_params: { prompt: 'x', ...fields }, sui_extra_data: extra },
});
const record = (fields) => ({ comment: { prompt: 'x', ...fields } });

it.each([
  [
    invokeAi({
      generation_mode: 'sdxl_img2img',
      init_image: 'a.png',
      controlnets: [{ ...image('b.png'), processed_image: { image_name: 'edges.png' } }],
      ipAdapters: [image('c.png')],
    }),
    ['img2img', 'source a.png', 'control b.png', 'reference c.png'],
  ],
  [
    invokeAi({
      generation_mode: 'flux_outpaint',
      canvas_v2_metadata: {
        rasterLayers: [
          { objects: [image('a.png')] },
          { isEnabled: false, objects: [image('b.png')] },
        ],
      },
    }),
    ['inpaint', 'source a.png'],
  ],
  [invokeAi({ upscale_initial_image: { image_name: 'a.png' } }), ['upscale', 'source a.png']],
  [
    invokeAi({
      generation_mode: 'flux_txt2img',
      model: { name: 'FLUX.1 Kontext dev' },
      ref_images: [{ config: image('a.png') }],
    }),
    ['edit', 'source a.png'],
  ],
  [{ Dream: '"a heron" -s 20 -I in/a.png -f 0.5' }, ['img2img', 'source a.png']],
  [swarm({ refinerupscale: 2 }), ['generate']],
  [
    swarm({ initimagecreativity: 0.6 }, { initimage_filename: 'raw/a.png' }),
    ['img2img', 'source a.png'],
  ],
  [swarm({ initimagecreativity: 0, refinerupscale: 2 }), ['upscale']],
  [swarm({ initimagecreativity: 1, maskblur: 4 }), ['inpaint']],
  [swarm({}, { controlnetimageinput_filename: 'a.png' }), ['generate', 'control a.png']],
  [record({ uc: '', request_type: 'NativeInfillingRequest' }), ['inpaint']],
  [record({ uc: '', strength: 0.7, request_type: 'PromptGenerateRequest' }), ['generate']],
  [{ comment: { c: 'x', seed: 1, strength: 0.7, mask_blur: 2 } }, ['img2img']],
  [
    record({ mflux_version: '1', image_path: '/Users/ana/a.png', masked_image_path: 'm.png' }),
    ['inpaint', 'source a.png', 'mask m.png'],
  ],
  [
    record({ mflux_version: '1', image_paths: ['a.png', 'b.png'] }),
    ['edit', 'source a.png', 'reference b.png'],
  ],
  [
    record({ mflux_version: '1', redux_image_paths: "[PosixPath('a.png')]" }),
    ['generate', 'reference a.png'],
  ],
  [
    record({ model: 'gpt-image-1', input_image: 'https://cdn.example/in/a.png?key=1' }),
    ['edit', 'source a.png'],
  ],
  [record({ image: 'self.png', output_path: 'self.png', style: 'ink' }), ['generate']],
])('tells what went into %j', (texts, expected) => {
  expect(provenance(texts)).toEqual(expected);
});

it("gives Fooocus's expansion as the revised prompt", () => {
  const texts = record({ version: 'Fooocus', prompt_expansion: 'x, highly detailed' });
  expect(readPng(texts)).toMatchObject({ prompt: 'x', revisedPrompt: 'x, highly detailed' });
});
