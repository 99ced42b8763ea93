/** What the name of an input says about it, across ComfyUI's own nodes and the node packs. */

export type Polarity = 'positive' | 'negative';

const polarityInputs = (polarity: string): string =>
  `^(?:(?:base|text|opt|optional|prompt|cond|conditioning)[_ ])?(?:${polarity})(?:[_ ]?(?:prompt|text|string|cond|conditioning|text_conditioning|[gl]|\\d+)|_(?:[ab]|new))?$`;

/** The names of the inputs that take one side of a prompt, positive or negative. */
export const POLARITY_INPUTS: Record<Polarity, RegExp> = {
  positive: new RegExp(`${polarityInputs('positive|pos')}|^cond1$|^正[面向]`, 'i'),
  negative: new RegExp(`${polarityInputs('negative|neg')}|^n_prompt$|^[负反][面向]`, 'i'),
};

/** Inputs that carry both sides at once, and often the model too. */
export const BUNDLE_INPUTS =
  /^(?:guider|text_embeds|hyvid_embeds|base_ctx|(?:base|advanced)_sampler)$|(?:^|_)(?:context|ctx|tuple|bus|bundle)$|pipe(?:line|_in)?$/i;

export const ENCODER_INPUTS =
  /^(?:(?:text|prompt)(?:_[gl])?|user_prompt|prompt_text|populated_text|t5xxl|clip_[gl]|llama|bert|mt5xl|qwen\w{0,12}|tags)$/i;

export const CONDITIONING_INPUTS =
  /^(?:(?:base_|guide_)?cond(?:itioning)?(?:_?(?:\d+|[a-z]|to|from|new))?|item\d*|collection)$/i;

/** Inputs that take the prompts for parts of the picture: `regions`, `region_2`, `regional_prompts`. */
export const REGION_INPUTS =
  /^(?:\w+_)?regions$|^region(?:al)?_?(?:\d+|(?:\d+_)?(?:cond(?:itioning)?|prompt)s?(?:_?\d+)?)$/i;

/** Inputs that take any kind of text. */
export const TEXT_INPUTS =
  /text(?!_emb|_enc|ure)|string|prompt|caption|descri|^(?:part|str)(?![a-z])/i;

/** Inputs that are named like text but hold a setting, or text that is not the picture's prompt. */
export const NOT_PROMPT_INPUTS =
  /neg|system|context|preset|style|file|path|mode|type|format|encoder|token|delim|separator/i;

export const PICTURE_INPUTS = /^(?:\w+[_.])?(?:images?|pixels|video|frames)(?:_?\d+)?$/i;

/** Inputs that are known to take neither text nor a conditioning. */
export const OTHER_INPUTS =
  /model|clip|vae|latent|samples|mask|image|pixels|video|audio|control_?net|lora|noise|seed|width|height|strength|^t5$/i;

/** Buttons, previews, drafts and seed controls, which some editors send along though no node reads them. */
export const EDITOR_STATE =
  /(?:control|seed).(?:after|before).(?:every.)?gen|^(?:upload|refresh|choose \w+ to upload|(?:video|audio)(?:preview|ui)|speak_and_recognation|\w+HeaderWidget|temp_\w*str)$/i;

export function opposite(polarity: Polarity): Polarity {
  return polarity === 'positive' ? 'negative' : 'positive';
}

/** The editor stores values by position. One whose name is unknown is called `#3` or the like. */
export function isUnnamed(name: string): boolean {
  return name.startsWith('#');
}

export function isPromptInput(name: string): boolean {
  return [ENCODER_INPUTS, POLARITY_INPUTS.positive, POLARITY_INPUTS.negative].some((names) =>
    names.test(name),
  );
}

/** Orders `text_2` before `text_10`. */
export function byNumber(one: string, other: string): number {
  return one.length - other.length || (one < other ? -1 : 1);
}
