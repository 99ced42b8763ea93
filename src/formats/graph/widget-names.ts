import { isJsonObject, type JsonObject, type JsonValue } from '../../common/json.js';
import { listOf, objectOf, objectsOf, textOf } from '../json-fields.js';

/** A workflow stores widget values by position. These are the positions in ComfyUI's own nodes. */
const CORE_WIDGETS = new Map(
  Object.entries({
    KSampler: 'seed steps cfg sampler_name scheduler denoise',
    KSamplerAdvanced:
      'add_noise noise_seed steps cfg sampler_name scheduler start_at_step end_at_step return_with_leftover_noise',
    SamplerCustom: 'add_noise noise_seed cfg',
    KSamplerSelect: 'sampler_name',
    RandomNoise: 'noise_seed',
    CFGGuider: 'cfg',
    DualCFGGuider: 'cfg_conds cfg_cond2_negative style',
    BasicScheduler: 'scheduler steps denoise',
    SDTurboScheduler: 'steps denoise',
    AlignYourStepsScheduler: 'model_type steps denoise',
    KarrasScheduler: 'steps sigma_max sigma_min rho',
    Flux2Scheduler: 'steps width height',
    LTXVScheduler: 'steps max_shift base_shift stretch terminal',
    CLIPTextEncode: 'text',
    CLIPTextEncodeSDXL: 'width height crop_w crop_h target_width target_height text_g text_l',
    CLIPTextEncodeSDXLRefiner: 'ascore width height text',
    CLIPTextEncodeFlux: 'clip_l t5xxl guidance',
    CLIPTextEncodeSD3: 'clip_l clip_g t5xxl empty_padding',
    CLIPTextEncodeHiDream: 'clip_l clip_g t5xxl llama',
    CLIPTextEncodeLumina2: 'system_prompt user_prompt',
    TextEncodeQwenImageEdit: 'prompt',
    TextEncodeQwenImageEditPlus: 'prompt',
    FluxGuidance: 'guidance',
    CheckpointLoader: 'config_name ckpt_name',
    CheckpointLoaderSimple: 'ckpt_name',
    ImageOnlyCheckpointLoader: 'ckpt_name',
    unCLIPCheckpointLoader: 'ckpt_name',
    UNETLoader: 'unet_name weight_dtype',
    UnetLoaderGGUF: 'unet_name',
    VAELoader: 'vae_name',
    LoraLoader: 'lora_name strength_model strength_clip',
    LoraLoaderModelOnly: 'lora_name strength_model',
    EmptyLatentImage: 'width height batch_size',
    EmptySD3LatentImage: 'width height batch_size',
    StringConcatenate: 'string_a string_b delimiter',
    StringReplace: 'string find replace',
    ComfySwitchNode: 'switch',
  }),
);

/** The editor stores how a number changes between runs as one more value, right after it. */
const SEED_CONTROLS: readonly JsonValue[] = ['fixed', 'increment', 'decrement', 'randomize'];

/** A workflow node's widget values by name. One whose name is unknown is called `#3`. */
export function namedWidgets(node: JsonObject): JsonObject {
  const stored = node.widgets_values_named ?? node.widgets_values;
  if (isJsonObject(stored)) return stored;
  const type = textOf(node.type) ?? '';
  const values = listOf(stored).filter((value, position, all) => {
    const followsNumber = /^\d+$/.test(JSON.stringify(all[position - 1] ?? '').replaceAll('"', ''));
    // The first KSampler had a checkbox there.
    const isControl =
      SEED_CONTROLS.includes(value) || (type === 'KSampler' && typeof value === 'boolean');
    return !(followsNumber && isControl);
  });
  const names = CORE_WIDGETS.get(type)?.split(' ') ?? declaredNames(node, values);
  const sent = type.startsWith('CLIPTextEncode') ? values.map(withoutComments) : values;
  return Object.fromEntries(
    sent.map((value, position) => [names[position] ?? `#${position}`, value]),
  );
}

/** The editor takes comments out of a prompt before it runs the graph. */
function withoutComments(value: JsonValue): JsonValue {
  return typeof value === 'string' ? value.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, '') : value;
}

/** Newer editors list every widget among the inputs; older ones only those that are wired. */
function declaredNames(node: JsonObject, values: JsonValue[]): string[] {
  const declared = objectsOf(node.inputs).flatMap(
    (input) => textOf(objectOf(input.widget)?.name) ?? [],
  );
  if (declared.length === values.length) return declared;
  const type = textOf(node.type) ?? '';
  if (type.startsWith('Primitive')) return ['value'];
  if (values.length !== 1) return [];
  if (/seed|int|float|boolean/i.test(type)) return ['value'];
  return /text|string|prompt/i.test(type) && typeof values[0] === 'string' ? ['text'] : [];
}
