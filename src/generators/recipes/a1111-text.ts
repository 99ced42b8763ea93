import { isDeepStrictEqual } from 'node:util';
import { withLineFeeds } from '../../platform/files/text-file.js';
import { withoutSecrets } from '../../platform/secrets/secrets.js';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { foldKey, getField, numberOf, textOf } from '../json-fields.js';
import { loraStem, parseLoras, promptLoras, siteLoras, untaggedLoras } from '../loras.js';
import { parseInfotext, parseSettingValue } from '../parse-infotext.js';
import { readGeneration } from '../read-generation.js';
import { CORRECTIONS, readUncorrected, type Corrections } from '../readers/recipe-text.js';
import type { FullRecipe } from '../recipe.js';
import { a1111Settings } from './a1111-settings.js';
import { NOT_REPRODUCED } from './recipe-formats.js';

/** The setting names that AUTOMATIC1111 can parse. */
const SETTING_NAME = /^\w[\w /-]{0,78}\w$/;
const WRITTEN_ALREADY =
  /^(?:prompt|negativeprompt|steps|sampler|scheduler|scheduletype|cfgscale|seed|size|model|loras|pentimento)$/;
/** AUTOMATIC1111 takes a last line with fewer settings for part of the prompt. */
const MIN_SETTINGS = 3;

/**
 * The text that AUTOMATIC1111's UI pastes. Where reading it again would not give the same recipe,
 * a last setting, which that UI ignores, holds the difference.
 */
export function a1111Text(recipe: FullRecipe): string {
  // Pasted text ends up in new pictures, so even a key that a caller gave is left out.
  const parameters = withoutSecrets(recipe.parameters);
  const prompt = recipe.prompt.trim();
  const { settings: named, lacking } = a1111Settings({ ...recipe, parameters });
  const { tags: appended, unknown } = loraTags(prompt, parameters);
  const notice = [...lacking, ...unknown.map((name) => `LoRA ${name}`)].join('; ');
  const negative = withEmbeddings(textOf(parameters.negativePrompt) ?? '', recipe);
  const settings = formatSettings(named, {
    ...parameters,
    ...(notice !== '' && { [NOT_REPRODUCED]: notice }),
  });
  const lines = [
    `${withEmbeddings(prompt, recipe)} ${appended}`.trim(),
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

/**
 * AUTOMATIC1111 wants an embedding's bare name. ComfyUI writes `embedding:file`, and InvokeAI
 * `<name>`.
 */
function withEmbeddings(prompt: string, { source }: FullRecipe): string {
  const marked = source?.generator === 'invokeai' ? /<([^\s<>:]+)>/g : /\bembedding:([^\s,:()]+)/g;
  return prompt.replace(marked, (_, name: string) => loraStem({ name }));
}

/**
 * AUTOMATIC1111 loads a LoRA only from a tag in the prompt that names its file. A LoRA is `unknown`
 * if we have only its title on a site, or only its hash and no weight.
 */
function loraTags(prompt: string, parameters: JsonObject): { tags: string; unknown: string[] } {
  const untagged = untaggedLoras(parseLoras(parameters.loras), promptLoras(prompt));
  const titles = new Set(siteLoras(parameters).map(({ name }) => name));
  const hasHashes = (getField(parameters, 'lorahashes') ?? parameters.Hashes) !== undefined;
  const isLoadable = (lora: JsonObject): boolean =>
    !titles.has(lora.name) && !/[:<>]/.test(loraStem(lora)) && ('weight' in lora || !hasHashes);
  return {
    tags: untagged
      .filter(isLoadable)
      .map((lora) => `<lora:${loraStem(lora)}:${numberOf(lora.weight) ?? 1}>`)
      .join(' '),
    unknown: untagged.filter((lora) => !isLoadable(lora)).map(({ name }) => textOf(name) ?? ''),
  };
}

/** A setting that was recorded under AUTOMATIC1111's own name keeps its place and its value. */
function formatSettings(named: JsonObject, parameters: JsonObject): string[] {
  const own = new Map(
    Object.entries(parameters).filter(
      ([name]) => SETTING_NAME.test(name) && !WRITTEN_ALREADY.test(foldKey(name)),
    ),
  );
  const translated = Object.entries(named).filter(([name]) => !own.has(name));
  return [...translated, ...own].flatMap(([name, value]) => {
    // A seed is digits, which may be too many for a number.
    const text = name === 'Seed' ? (textOf(value) ?? '-1') : formatSetting(name, value);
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
