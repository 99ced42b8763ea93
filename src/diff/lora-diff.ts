import { groupBy } from '../common/group-by.js';
import { numberOf, textOf } from '../formats/json-fields.js';
import { parseLoras, promptLoras } from '../formats/loras.js';
import type { FullRecipe } from './recipe.js';

export interface LoraChange {
  name: string;
  /** The weight, or null on the side that lacks the LoRA. */
  from: number | null;
  to: number | null;
}

export interface Lora {
  name: string;
  weight: number;
}

export const LORAS = 'loras';
const MODEL_EXTENSION = /\.(?:safetensors|sft|ckpt|pt|pth|bin|gguf)$/i;

/** Some programs record a LoRA's extension, and some do not. */
export function loraKey({ name }: Pick<Lora, 'name'>): string {
  return name.replace(MODEL_EXTENSION, '');
}

/** By name. A LoRA that is applied twice is two LoRAs, and their order is ignored. */
export function diffLoras(from: FullRecipe, to: FullRecipe): LoraChange[] {
  const [olds, news] = [lorasOf(from), lorasOf(to)];
  const added = groupBy(subtractLoras(news, olds), loraKey);
  const changed = subtractLoras(olds, news).map((old) => {
    const current = added.get(loraKey(old))?.shift();
    return { name: (current ?? old).name, from: old.weight, to: current?.weight ?? null };
  });
  const fresh = [...added.values()].flat();
  return [...changed, ...fresh.map(({ name, weight }) => ({ name, from: null, to: weight }))];
}

/** Those in the settings, or else in the prompt's tags. A LoRA with no weight is at full strength. */
export function lorasOf({ prompt, parameters, source }: FullRecipe): Lora[] {
  const listed = parseLoras(parameters[LORAS]);
  // In ComfyUI a tag is mere text, unless a node loads it, and then the settings list it.
  const isListComplete = listed.length > 0 || source?.generator === 'comfyui';
  return (isListComplete ? listed : promptLoras(prompt)).map(({ name, weight }) => ({
    name: textOf(name) ?? '',
    weight: numberOf(weight) ?? 1,
  }));
}

function subtractLoras(loras: Lora[], others: Lora[]): Lora[] {
  const keyOf = (lora: Lora): string => `${lora.weight} ${loraKey(lora)}`;
  const unmatched = groupBy(others, keyOf);
  return loras.filter((lora) => !unmatched.get(keyOf(lora))?.pop());
}
