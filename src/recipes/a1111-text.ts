import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, JsonValue } from '../common/json.js';
import { withLineFeeds } from '../common/text-file.js';
import type { Recipe } from '../diff/recipe.js';
import { foldKey, numberOf, textOf } from '../formats/json-fields.js';
import { loraStem, parseLoras, promptLoras } from '../formats/loras.js';
import { parseInfotext, parseSettingValue } from '../formats/parse-infotext.js';
import { readGeneration } from '../formats/read-generation.js';
import { CORRECTIONS, readUncorrected, type Corrections } from '../formats/readers/recipe-text.js';
import { samplerLabel, schedulerLabel } from './a1111-names.js';

/** The names that its UI can parse. */
const SETTING_NAME = /^\w[\w /-]{0,78}\w$/;
const WRITTEN_ALREADY =
  /^(?:prompt|negativeprompt|steps|sampler|scheduler|scheduletype|cfgscale|seed|size|model|loras|pentimento)$/;
/** Its UI takes a last line with fewer for a part of the prompt. */
const MIN_SETTINGS = 3;

/**
 * The text that AUTOMATIC1111's UI pastes. Where reading it again would not give the same recipe,
 * a last setting, which that UI ignores, holds the difference.
 */
export function a1111Text(recipe: Recipe): string {
  const { parameters } = recipe;
  const prompt = recipe.prompt.trim();
  const appended = missingLoraTags(recipe);
  const negative = textOf(parameters.negativePrompt) ?? '';
  const settings = [...mainSettings(recipe), ...otherSettings(parameters)];
  const lines = [
    `${prompt} ${appended}`.trim(),
    // A text of one line would be taken for one that has lost its line breaks.
    ...(negative || !prompt ? [`Negative prompt: ${negative}`] : []),
    settings.join(', '),
  ];
  const text = withLineFeeds(lines.join('\n'));

  const again = readGeneration(Buffer.alloc(0), [{ name: 'recipe.txt', bytes: Buffer.from(text) }]);
  const isFaithful = again.prompt === prompt && isDeepStrictEqual(again.parameters, parameters);
  if (isFaithful && settings.length >= MIN_SETTINGS) return text;
  const corrections = correctionsFor(text, prompt, parameters, appended);
  return `${text}, ${CORRECTIONS}: ${quoted(JSON.stringify(corrections))}`;
}

function correctionsFor(
  text: string,
  prompt: string,
  parameters: JsonObject,
  appended: string,
): Corrections {
  const read = readUncorrected(parseInfotext(text) ?? { prompt: text, fields: {} }, appended);
  const set = Object.entries(parameters).filter(
    ([name, value]) => !isDeepStrictEqual(read.parameters[name], value),
  );
  const unset = Object.keys(read.parameters).filter((name) => !Object.hasOwn(parameters, name));
  return {
    ...(appended !== '' && { appended }),
    ...(read.prompt !== prompt && { prompt }),
    ...(set.length > 0 && { set: Object.fromEntries(set) }),
    ...(unset.length > 0 && { unset }),
  };
}

/** It loads a LoRA only from a tag in the prompt, by the file's bare name. */
function missingLoraTags({ prompt, parameters }: Recipe): string {
  const tagged = new Set(promptLoras(prompt).map((lora) => loraStem(lora).toLowerCase()));
  return parseLoras(parameters.loras)
    .filter((lora) => !tagged.has(loraStem(lora).toLowerCase()))
    .map((lora) => `<lora:${loraStem(lora)}:${numberOf(lora.weight) ?? 1}>`)
    .join(' ');
}

function mainSettings({ parameters, dimensions }: Recipe): string[] {
  const { seed, sampler, scheduler, model } = parameters;
  const digits = typeof seed === 'number' ? String(seed) : (textOf(seed) ?? '');
  // A hires fix makes the picture larger than the size that was asked for.
  const asked = `${numberOf(parameters.width) ?? dimensions.width}x${numberOf(parameters.height) ?? dimensions.height}`;
  const size = [textOf(parameters.Size), asked].find((text) => /^\d+x\d+$/.test(text ?? ''));
  return Object.entries({
    Steps: numberOf(parameters.steps),
    Sampler:
      typeof sampler === 'string' ? formatSetting('Sampler', samplerLabel(sampler)) : undefined,
    'Schedule type':
      typeof scheduler === 'string'
        ? formatSetting('Schedule type', schedulerLabel(scheduler))
        : undefined,
    'CFG scale': numberOf(parameters.cfgScale),
    Seed: /^\d+$/.test(digits) ? digits : -1,
    Size: size ?? `${dimensions.width}x${dimensions.height}`,
    Model: formatSetting('Model', model),
  }).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
}

function otherSettings(parameters: JsonObject): string[] {
  return Object.entries(parameters).flatMap(([name, value]) => {
    const fits = SETTING_NAME.test(name) && !WRITTEN_ALREADY.test(foldKey(name));
    const text = fits ? formatSetting(name, value) : undefined;
    return text === undefined ? [] : `${name}: ${text}`;
  });
}

/** The format has only numbers and text. */
function formatSetting(name: string, value: JsonValue | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return undefined;
  const isPlain = /^[^\s"[{]/.test(value) && !/[,:\p{C}\p{Zl}\p{Zp}]|\s$/u.test(value);
  return isPlain && parseSettingValue(name, value) === value ? value : quoted(value);
}

/** JSON leaves two line separators as they are, which would end the line of settings. */
function quoted(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}
