import { numberOf, textOf } from '../../generators/json-fields.js';
import { itemsOf, loraSettings, parseLoras, promptLoras } from '../../generators/loras.js';
import type { FullRecipe } from '../../generators/recipe.js';
import { groupBy } from '../../platform/collections/group-by.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import type { LoraChangeDto, WorkflowChangeDto } from '../dto/recipe-changes.dto.js';
import { diffParameters } from './parameter-diff.js';

export interface Lora {
  name: string;
  weight: number;
  settings: JsonObject;
}

export const LORAS = 'loras';
const MODEL_EXTENSION = /\.(?:safetensors|sft|ckpt|pt|pth|bin|gguf)$/i;

/** Some programs record a LoRA's extension, and some do not. */
export function loraKey({ name }: Pick<Lora, 'name'>): string {
  return name.replace(MODEL_EXTENSION, '');
}

/** Pairs LoRAs by name and ignores their order. One that is applied twice counts as two. */
export function diffLoras(olds: Lora[], news: Lora[]): LoraChangeDto[] {
  const added = groupBy(subtractLoras(news, olds), loraKey);
  const changed = subtractLoras(olds, news).flatMap((old): LoraChangeDto[] => {
    const current = added.get(loraKey(old))?.shift();
    if (!current) return [{ name: old.name, from: old.weight, to: null }];
    const change = { name: current.name, from: old.weight, to: current.weight };
    const settings = diffParameters(old.settings, current.settings).map(
      ({ path, from = null, to = null }) => [path, { from, to }] as const,
    );
    if (settings.length > 0) return [{ ...change, settings: Object.fromEntries(settings) }];
    return change.from === change.to ? [] : [change];
  });
  const fresh = [...added.values()].flat();
  return [...changed, ...fresh.map(({ name, weight }) => ({ name, from: null, to: weight }))];
}

/** A row for a LoRA's weight, if that changed, and one for each of its other changes. */
export function loraRows(
  changes: readonly LoraChangeDto[],
): { name: string; setting?: string; from: JsonValue; to: JsonValue }[] {
  return changes.flatMap(({ name, from, to, settings = {} }) => [
    ...(from === to ? [] : [{ name, from, to }]),
    ...Object.entries(settings).map(([setting, sides]) => ({ name, setting, ...sides })),
  ]);
}

/** The LoRAs that the settings list, or else those that the prompt names in tags. */
export function lorasOf({ prompt, parameters, source }: FullRecipe): Lora[] {
  const listed = itemsOf(parameters[LORAS]).flatMap(readLora);
  // In ComfyUI a tag is mere text, unless a node loads it, and then the settings list it.
  return listed.length > 0 || source?.generator === 'comfyui' ? listed : taggedLoras(prompt);
}

export function taggedLoras(prompt: string): Lora[] {
  return promptLoras(prompt).flatMap(readLora);
}

/**
 * Whether a change is to a LoRA's strength on CLIP alone. The settings do not record that strength,
 * so such a change must be listed even if a setting changed by the same numbers.
 */
export function isClipOnly(change: WorkflowChangeDto, all: readonly WorkflowChangeDto[]): boolean {
  const isOnClip = ({ input }: WorkflowChangeDto): boolean =>
    /clip.?(?:str|weight)|strength.?(?:clip|two)/i.test(input ?? '');
  const isTwin = (other: WorkflowChangeDto): boolean =>
    (['node', 'title', 'nth', 'from', 'to'] as const).every((key) => other[key] === change[key]);
  return isOnClip(change) && !all.some((other) => !isOnClip(other) && isTwin(other));
}

/** Empty for a LoRA that is switched off. A LoRA with no weight is at full strength. */
function readLora(item: JsonValue): Lora[] {
  const [lora] = parseLoras(isJsonObject(item) ? [item, { name: 'unnamed', ...item }] : [item]);
  if (!lora) return [];
  const [name, weight] = [textOf(lora.name) ?? '', numberOf(lora.weight) ?? 1];
  return [{ name, weight, settings: loraSettings(item, lora) }];
}

function subtractLoras(loras: Lora[], others: Lora[]): Lora[] {
  const keyOf = (lora: Lora): string => JSON.stringify([loraKey(lora), lora.weight, lora.settings]);
  const unmatched = groupBy(others, keyOf);
  return loras.filter((lora) => !unmatched.get(keyOf(lora))?.pop());
}
