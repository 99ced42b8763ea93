/**
 * A workflow stores widget values by position. These are the positions in ComfyUI's own nodes, which
 * only ever gain widgets at the end. Types that share a layout are separated by commas.
 */
export const CORE_WIDGETS = layouts({
  KSampler: 'seed steps cfg sampler_name scheduler denoise',
  KSamplerAdvanced:
    'add_noise noise_seed steps cfg sampler_name scheduler start_at_step end_at_step return_with_leftover_noise',
  SamplerCustom: 'add_noise noise_seed cfg',
  KSamplerSelect: 'sampler_name',
  RandomNoise: 'noise_seed',
  'CFGGuider,DualModelGuider': 'cfg',
  DualCFGGuider: 'cfg_conds cfg_cond2_negative style',
  PerpNegGuider: 'cfg neg_scale',
  BasicScheduler: 'scheduler steps denoise',
  SDTurboScheduler: 'steps denoise',
  'AlignYourStepsScheduler,OptimalStepsScheduler': 'model_type steps denoise',
  'KarrasScheduler,ExponentialScheduler,PolyexponentialScheduler': 'steps sigma_max sigma_min rho',
  BetaSamplingScheduler: 'steps alpha beta',
  Flux2Scheduler: 'steps width height',
  LTXVScheduler: 'steps max_shift base_shift stretch terminal',
  SplitSigmas: 'step',

  CLIPTextEncode: 'text',
  CLIPTextEncodeSDXL: 'width height crop_w crop_h target_width target_height text_g text_l',
  CLIPTextEncodeSDXLRefiner: 'ascore width height text',
  CLIPTextEncodeFlux: 'clip_l t5xxl guidance',
  CLIPTextEncodeSD3: 'clip_l clip_g t5xxl empty_padding',
  CLIPTextEncodeHiDream: 'clip_l clip_g t5xxl llama',
  CLIPTextEncodeHunyuanDiT: 'bert mt5xl',
  CLIPTextEncodeLumina2: 'system_prompt user_prompt',
  'TextEncodeQwenImageEdit,TextEncodeQwenImageEditPlus': 'prompt',
  FluxGuidance: 'guidance',
  CLIPSetLastLayer: 'stop_at_clip_layer',
  CLIPVisionEncode: 'crop',
  ControlNetApply: 'strength',
  'ControlNetApplyAdvanced,ControlNetApplySD3': 'strength start_percent end_percent',
  ConditioningSetArea: 'width height x y strength',
  ConditioningSetTimestepRange: 'start end',
  StyleModelApply: 'strength strength_type',
  InpaintModelConditioning: 'noise_mask',

  CheckpointLoader: 'config_name ckpt_name',
  'CheckpointLoaderSimple,ImageOnlyCheckpointLoader,unCLIPCheckpointLoader': 'ckpt_name',
  'UNETLoader,UnetLoaderGGUF': 'unet_name weight_dtype',
  DiffusersLoader: 'model_path',
  VAELoader: 'vae_name',
  'CLIPLoader,CLIPLoaderGGUF,CLIPVisionLoader': 'clip_name type device',
  'DualCLIPLoader,DualCLIPLoaderGGUF': 'clip_name1 clip_name2 type device',
  TripleCLIPLoader: 'clip_name1 clip_name2 clip_name3',
  'ControlNetLoader,DiffControlNetLoader': 'control_net_name',
  StyleModelLoader: 'style_model_name',
  'UpscaleModelLoader,LatentUpscaleModelLoader': 'model_name',
  'LoraLoader,LoraLoaderModelOnly': 'lora_name strength_model strength_clip',
  'ModelSamplingSD3,ModelSamplingAuraFlow': 'shift',
  ModelSamplingFlux: 'max_shift base_shift width height',

  'EmptyLatentImage,EmptySD3LatentImage,EmptyFlux2LatentImage': 'width height batch_size',
  'EmptyHunyuanLatentVideo,WanImageToVideo': 'width height length batch_size',
  'LatentUpscale,ImageScale': 'upscale_method width height crop',
  'LatentUpscaleBy,ImageScaleBy': 'upscale_method scale_by',
  ImageScaleToTotalPixels: 'upscale_method megapixels resolution_steps',
  VAEEncodeForInpaint: 'grow_mask_by',
  Canny: 'low_threshold high_threshold',
  ImageStitch: 'direction match_image_size spacing_width spacing_color',
  LoadImage: 'image upload',
  LoadImageOutput: 'image refresh upload',
  LoadImageMask: 'image channel upload',
  'SaveImage,SaveImageAdvanced,SaveVideo,SaveAnimatedWEBP,SaveAnimatedPNG': 'filename_prefix',

  'PrimitiveNode,PrimitiveInt,PrimitiveFloat,PrimitiveBoolean,PrimitiveString,PrimitiveStringMultiline':
    'value',
  StringConcatenate: 'string_a string_b delimiter',
  StringReplace: 'string find replace',
  StringFormat: 'f_string',
  RegexReplace: 'string regex_pattern replace',
  RegexExtract: 'string regex_pattern mode',
  CustomCombo: 'choice index',
  ComfySwitchNode: 'switch',
  'TextGenerate,TextGenerateLTX2Prompt': 'prompt max_length',
});

/** Popular nodes of other makers whose values cannot all be told apart by their shapes. */
export const PACK_WIDGETS = layouts({
  'Efficient Loader':
    'ckpt_name vae_name clip_skip lora_name lora_model_strength lora_clip_strength positive negative token_normalization weight_interpretation empty_latent_width empty_latent_height batch_size',
  'Eff. Loader SDXL':
    'base_ckpt_name base_clip_skip refiner_ckpt_name refiner_clip_skip positive_ascore negative_ascore vae_name positive negative',
  'KSampler (Efficient)': 'seed steps cfg sampler_name scheduler denoise preview_method vae_decode',
  'LoRA Stacker': `input_mode lora_count ${numbered('lora_name_# lora_wt_# model_str_# clip_str_#', 50)}`,
  'easy loraStack': `toggle mode num_loras ${numbered('lora_#_name lora_#_strength lora_#_model_strength lora_#_clip_strength', 10)}`,
  'ImpactWildcardEncode,ImpactWildcardProcessor': 'wildcard_text populated_text mode',
  'Text Concatenate': 'delimiter clean_whitespace',
  'StringFunction|pysssss': 'action tidy_tags text_a text_b text_c',
  'Text String': 'text text_b text_c text_d',
  'Image Save': 'output_path filename_prefix',
  WanVideoSampler: 'steps cfg shift seed force_offload scheduler',
  ClownsharKSampler_Beta: 'eta sampler_name scheduler steps steps_to_run denoise cfg seed',
  'FluxSamplerParams+': 'seed sampler scheduler steps guidance max_shift base_shift denoise',
  'KSampler Config (rgthree)': 'steps_total refiner_step cfg sampler_name scheduler',
  mxSlider: 'Xi Xf isfloatX',
});

function layouts(table: Record<string, string>): ReadonlyMap<string, string[]> {
  return new Map(
    Object.entries(table).flatMap(([types, names]) =>
      types.split(',').map((type) => [type, names.split(' ')]),
    ),
  );
}

function numbered(names: string, count: number): string {
  return Array.from({ length: count }, (_, n) => names.replaceAll('#', String(n + 1))).join(' ');
}
