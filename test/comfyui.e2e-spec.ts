// These use only ComfyUI's own nodes that need no model, so they hold for the stand-in and for a
// real ComfyUI alike. To try a real one, start it and name it in TEST_COMFYUI_URL.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { rerun, startComfyUi } from './comfyui.fixture.js';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let comfy, service;
beforeAll(async () => {
  comfy = process.env.TEST_COMFYUI_URL
    ? { url: process.env.TEST_COMFYUI_URL }
    : await startComfyUi();
  service = await startService({ env: { PENTIMENTO_COMFYUI_URL: comfy.url } });
});
afterAll(async () => {
  await service?.stop();
  comfy?.stop?.();
});

const node = (class_type, inputs) => ({ class_type, inputs });
const blurred = (source, more = {}) => ({
  1: source,
  2: node('ImageBlur', { image: ['1', 0], blur_radius: 1, sigma: 1 }),
  3: node('SaveImage', { images: ['2', 0], filename_prefix: 'pentimento-test' }),
  ...more,
});
const EMPTY = node('EmptyImage', { width: 64, height: 64, batch_size: 1, color: 255 });
const recipe = async (sessionId, index, format) =>
  (await service.get(`/sessions/${sessionId}/iterations/${index}/recipe`, { format })).body;

it('runs a sweep, and its results hold the changed graph and workflow', async () => {
  const workflow = { nodes: [{ id: 2, type: 'ImageBlur', widgets_values: [3, 1] }], links: [] };
  const prompt = blurred(EMPTY);
  prompt[2].inputs.blur_radius = 3;
  await service.record('sweep', { image: pngWith({ prompt, workflow }) });
  expect(await rerun(service, 'sweep', 0, { parameters: { blur_radius: [4, 5] } })).toMatchObject({
    status: 'done',
    lineup: [0, 1, 2],
    warnings: [],
  });
  expect((await recipe('sweep', 2, 'comfyui-api'))[2].inputs.blur_radius).toBe(5);
  expect((await recipe('sweep', 2, 'comfyui-workflow')).nodes[0].widgets_values).toEqual([5, 1]);

  const again = await rerun(service, 'sweep', 0, { parameters: { blur_radius: 5 } });
  expect(again.runs[0].indices).toEqual([2]);
});

it('uploads an input picture, and never over another file of the same name', async () => {
  const name = `${randomUUID()}.png`;
  for (const sessionId of ['first', 'second']) {
    const source = await png(sessionId);
    const loader = { ...node('LoadImage', { image: name }), is_changed: [sha256(source)] };
    await service.record(
      sessionId,
      { image: source },
      { image: pngWith({ prompt: blurred(loader) }) },
    );
    await rerun(service, sessionId, 1, { parameters: { sigma: 2 } });
    const { data } = await service.get(`/sessions/${sessionId}/iterations/2`);
    expect(data).toMatchObject({
      parentIndex: 1,
      inputs: [{ sessionId, index: 0, matchedBy: 'hash' }],
    });
  }
});

const WITH_MODEL = {
  2: node('VAEDecode', { samples: ['6', 0], vae: ['4', 2] }),
  4: node('CheckpointLoaderSimple', { ckpt_name: 'absent.safetensors' }),
  6: node('VAEEncode', { pixels: ['1', 0], vae: ['4', 2] }),
};

it.each([
  [
    'node',
    blurred(EMPTY, { 2: node('AbsentNode', { image: ['1', 0] }) }),
    {},
    'ComfyUI lacks the node AbsentNode; install the pack that has it.',
  ],
  [
    'model',
    blurred(EMPTY, WITH_MODEL),
    {},
    'ComfyUI lacks the model absent.safetensors, which the node CheckpointLoaderSimple loads.',
  ],
  [
    'model-beside-a-preview',
    blurred(EMPTY, { ...WITH_MODEL, 5: node('PreviewImage', { images: ['1', 0] }) }),
    {},
    'ComfyUI lacks the model absent.safetensors, which the node CheckpointLoaderSimple loads.',
  ],
  [
    'picture',
    blurred(node('LoadImage', { image: 'absent.png' })),
    {},
    'ComfyUI refused the node LoadImage: Custom validation failed for node (image - Invalid image file: absent.png).',
  ],
  [
    'value',
    blurred(EMPTY),
    { width: 0 },
    'ComfyUI refused the node EmptyImage: Value 0 smaller than min of 1 (width).',
  ],
])('says what is wrong with a %s', async (sessionId, prompt, parameters, error) => {
  await service.record(sessionId, { image: pngWith({ prompt }) });
  const { body } = await service.post(`/sessions/${sessionId}/iterations/0/reruns`, { parameters });
  expect(body).toMatchObject({ code: 'CONFLICT', error });
});
