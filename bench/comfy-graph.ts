import { node } from '../src/generators/generator-file.fixture.js';

/** A draft as ComfyUI would save it: LoRAs, a ControlNet, a second pass and a face detailer. */
export function comfyGraphOf({ prompt, parameters, dimensions }) {
  const { loras = [], seed, steps, cfgScale: cfg, sampler, scheduler } = parameters;
  const graph = {};
  const add = (type, inputs) => {
    const id = String(Object.keys(graph).length + 1);
    graph[id] = { ...node(type, inputs), _meta: { title: type } };
    return [0, 1, 2].map((output) => [id, output]);
  };

  const checkpoint = add('CheckpointLoaderSimple', { ckpt_name: parameters.model });
  const vae = checkpoint[2];
  const [model, fullClip] = loras.reduce(
    ([model, clip], { name, weight }) =>
      add('LoraLoader', { lora_name: name, strength_model: weight, strength_clip: 1, model, clip }),
    checkpoint,
  );
  const [clip] = add('CLIPSetLastLayer', { stop_at_clip_layer: -2, clip: fullClip });
  const [pose] = add('LoadImage', { image: 'pose.png' });
  const [positive, negative] = add('ControlNetApplyAdvanced', {
    positive: add('CLIPTextEncode', { text: prompt, clip })[0],
    negative: add('CLIPTextEncode', { text: parameters.negativePrompt, clip })[0],
    control_net: add('ControlNetLoader', { control_net_name: 'openpose.safetensors' })[0],
    image: add('DWPreprocessor', { image: pose, detect_hand: 'enable', resolution: 1024 })[0],
    strength: 0.8,
    start_percent: 0,
    end_percent: 0.7,
  });
  const settings = { seed, steps, cfg, sampler_name: sampler, scheduler };
  const sampling = { ...settings, model, positive, negative };
  const [empty] = add('EmptyLatentImage', { ...dimensions, batch_size: 1 });
  const [draft] = add('KSampler', { ...sampling, denoise: 1, latent_image: empty });
  add('PreviewImage', { images: add('VAEDecode', { samples: draft, vae })[0] });
  const [larger] = add('LatentUpscaleBy', {
    upscale_method: 'bislerp',
    scale_by: 1.5,
    samples: draft,
  });
  const [samples] = add('KSampler', { ...sampling, denoise: 0.45, latent_image: larger });
  const [images] = add('FaceDetailer', {
    ...sampling,
    image: add('VAEDecode', { samples, vae })[0],
    bbox_detector: add('UltralyticsDetectorProvider', { model_name: 'bbox/face_yolov8m.pt' })[0],
    guide_size: 512,
    denoise: 0.4,
    clip,
    vae,
  });
  add('SaveImage', { filename_prefix: 'ComfyUI', images });
  return graph;
}
