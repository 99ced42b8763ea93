import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import { asText, getField, numberOf, omitUndefined, textOf } from '../json-fields.js';
import type { FullRecipe } from '../recipe.js';
import { samplerLabels, scheduleLabel } from './a1111-names.js';

type Settings = Record<string, JsonValue | undefined>;

const STRENGTHS = 'denoisingstrength denoise strength imagestrength initimagecreativity'.split(' ');
const LATENT_UPSCALERS = new Map<JsonValue | undefined, string>([
  ['bilinear', 'Latent'],
  ['bicubic', 'Latent (bicubic)'],
  ['nearest-exact', 'Latent (nearest-exact)'],
]);

/**
 * A recipe's settings under AUTOMATIC1111's names. `lacking` describes those that it cannot apply.
 */
export function a1111Settings(recipe: FullRecipe): { settings: JsonObject; lacking: string[] } {
  const { parameters, source } = recipe;
  const { seed, model } = parameters;
  const lacking: string[] = [];
  const { sampler, schedule } = sampling(recipe, parameters.sampler, parameters.scheduler, lacking);
  const guidance = numberAnywhere(parameters, ['guidance', 'fluxguidancescale', 'guidanceembed']);
  const isComfy = ['comfyui', 'swarmui'].includes(source?.generator ?? '');
  const isBh2 = source?.generator === 'invokeai' || parameters.sampler === 'uni_pc_bh2';
  const size = firstPassSize(recipe);
  const settings = omitUndefined({
    Steps: numberOf(parameters.steps ?? parameters.num_steps),
    Sampler: sampler,
    'Schedule type': schedule,
    // FLUX runs without CFG, which Forge writes as 1.
    'CFG scale':
      numberOf(parameters.cfgScale) ??
      (guidance !== undefined || /flux/i.test(textOf(model) ?? '') ? 1 : undefined),
    Seed: /^\d+$/.test(asText(seed)) ? asText(seed) : -1,
    Size: size,
    Model: model,
    'Distilled CFG Scale': guidance,
    'Clip skip': clipSkip(recipe),
    'UniPC variant': sampler === 'UniPC' && isBh2 ? 'bh2' : undefined,
    // ComfyUI draws its noise on the CPU, and a seed gives other noise on a GPU.
    RNG: isComfy ? 'CPU' : undefined,
    ...(startsFromPicture(recipe)
      ? { 'Denoising strength': strengthOf(parameters) }
      : hiresFix(recipe, size, lacking)),
  });
  return { settings, lacking };
}

/**
 * AUTOMATIC1111 silently replaces an unknown sampler or schedule with its default, so such a name
 * is added to `lacking` instead of being written.
 */
function sampling(
  { source }: FullRecipe,
  samplerName: JsonValue | undefined,
  scheduleName: JsonValue | undefined,
  lacking: string[],
): { sampler?: string; schedule?: string } {
  const [name, ofSchedule] = [textOf(samplerName), textOf(scheduleName)];
  // Names from AUTOMATIC1111 or Forge are kept, since the user may have an extension that adds
  // them.
  const isOwn = ['automatic1111', 'forge'].includes(source?.generator ?? '');
  if (isOwn && [name, ofSchedule].every((label) => /^[A-Z]|^$/.test(label ?? ''))) {
    return { sampler: name, schedule: ofSchedule };
  }
  const { sampler, schedule: inName } = samplerLabels(name ?? '');
  const schedule = scheduleLabel(ofSchedule ?? '') ?? inName;
  if (name && !sampler) lacking.push(`sampler ${name}`);
  if (ofSchedule && !schedule) lacking.push(`schedule ${ofSchedule}`);
  // AUTOMATIC1111 gives DPM samplers a Karras schedule by default. InvokeAI does so only if the
  // name ends in `_k`.
  const isUniform = source?.generator === 'invokeai' && sampler?.startsWith('DPM');
  return { sampler, schedule: schedule ?? (isUniform ? 'Uniform' : undefined) };
}

/**
 * AUTOMATIC1111 counts the last layer as 1 and ComfyUI as -1. InvokeAI counts the skipped layers.
 */
function clipSkip({ parameters, source }: FullRecipe): number | undefined {
  const names = ['clipskip', 'stopatcliplayer', 'clipstopatlayer', 'skippedlayers'];
  const layer =
    Math.abs(numberAnywhere(parameters, names) ?? 0) + (source?.generator === 'invokeai' ? 1 : 0);
  return layer > 1 ? layer : undefined;
}

/** In txt2img, a pasted denoising strength would switch the hires fix on. */
function startsFromPicture({ operation = 'generate' }: FullRecipe): boolean {
  return operation !== 'generate' && operation !== 'edit';
}

function strengthOf(parameters: JsonObject): number | undefined {
  const start = numberOf(parameters.denoising_start);
  return numberIn(parameters, STRENGTHS) ?? (start === undefined ? undefined : tidy(1 - start));
}

/**
 * The size of the first pass, which is smaller than the picture after an upscale or a hires fix.
 */
function firstPassSize({ parameters, dimensions }: FullRecipe): string {
  const { Size, hiresFix, hiresFixWidth, hiresFixHeight } = parameters;
  if (typeof Size === 'string' && /^\d+x\d+$/.test(Size)) return Size;
  const sizes = [
    hiresFix === true ? { width: hiresFixWidth, height: hiresFixHeight } : {},
    { width: parameters.hrf_width, height: parameters.hrf_height },
    parameters,
    ...nodeSettings(parameters, /empty.*latent|^noise$/i),
    {
      width: numberAnywhere(parameters, ['emptylatentwidth']),
      height: numberAnywhere(parameters, ['emptylatentheight']),
    },
  ];
  return sizes.map(sizeOf).find(Boolean) ?? `${dimensions.width}x${dimensions.height}`;
}

/** A second pass over the enlarged picture. */
function hiresFix(recipe: FullRecipe, firstSize: string, lacking: string[]): Settings {
  const { parameters } = recipe;
  const [pass = {}] = nodeSettings(parameters, /sampler|scheduler|upscale/i).filter(
    ({ denoise }) => (numberOf(denoise) ?? 1) < 1,
  );
  const strength = [
    pass.denoise,
    parameters.hiresFix === true ? parameters.hiresFixStrength : undefined,
    parameters.hrf_enabled === true ? parameters.hrf_strength : undefined,
    parameters.refinercontrolpercentage,
  ]
    .map(numberOf)
    .find(Boolean);
  if (strength === undefined) return {};
  const size =
    nodeSettings(parameters, /scale/i).map(sizeOf).findLast(Boolean) ??
    sizeOf({ ...recipe.dimensions });
  if (size === firstSize) {
    lacking.push('the second pass');
    return {};
  }
  const { sampler, schedule } = sampling(recipe, pass.sampler_name, pass.scheduler, lacking);
  const [latent] = nodeSettings(parameters, /^LatentUpscale/);
  const [loader] = nodeSettings(parameters, /^UpscaleModelLoader/);
  const file = textOf(loader?.model_name ?? parameters.refinerupscalemethod);
  const upscaler =
    LATENT_UPSCALERS.get(latent?.upscale_method) ?? /^(?:model-)?(.+)\.\w+$/.exec(file ?? '')?.[1];
  if (!upscaler) lacking.push('the upscaler of the second pass');
  return {
    'Denoising strength': tidy(strength),
    'Hires resize': size,
    'Hires steps': numberOf(pass.steps ?? parameters.refinersteps),
    'Hires upscaler': upscaler,
    'Hires sampler': sampler,
    'Hires schedule type': schedule,
    'Hires CFG Scale': numberOf(pass.cfg ?? parameters.cfgScale),
  };
}

/** The settings of a graph's nodes, which `parameters` holds under their types. */
function nodeSettings(parameters: JsonObject, type: RegExp): JsonObject[] {
  return Object.entries(parameters).flatMap(([name, value]) =>
    type.test(name) && isJsonObject(value) ? [value] : [],
  );
}

/** The first number under one of these folded names, among the settings or in any node. */
function numberAnywhere(parameters: JsonObject, names: string[]): number | undefined {
  return [parameters, ...nodeSettings(parameters, /./)]
    .map((fields) => numberIn(fields, names))
    .find((number) => number !== undefined);
}

function numberIn(fields: JsonObject, names: string[]): number | undefined {
  const found = names.map((name) => numberOf(getField(fields, name))).find((n) => n !== undefined);
  return found && tidy(found);
}

function sizeOf({ width, height }: Settings): string | undefined {
  const sides = [numberOf(width) ?? 0, numberOf(height) ?? 0];
  return sides.every((side) => Number.isSafeInteger(side) && side > 0)
    ? sides.join('x')
    : undefined;
}

/** A slider leaves numbers such as 0.8700000000000001. */
function tidy(number: number): number {
  return Number(number.toPrecision(12));
}
