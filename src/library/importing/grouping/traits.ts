import { posix } from 'node:path';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import type { GroupablePicture } from './picture.js';

/** What a picture has beside its prompt, and that tends to stay the same within a work. */
interface Trait {
  valueOf: (picture: GroupablePicture) => JsonValue | undefined;
  /** How much a shared value counts for two pictures, for each unit of its rarity. */
  shared: number;
  /** How much two different values count against them. */
  differing: number;
}

export type Traits = (string | undefined)[];

const MAX_VALUE_CHARACTERS = 200;

const TRAITS: readonly Trait[] = [
  { valueOf: seedWithoutTail, shared: 1, differing: 0 },
  { valueOf: ({ dimensions }) => dimensions?.width, shared: 0.2, differing: 0 },
  { valueOf: shapeOf, shared: 0.1, differing: 0.8 },
  { valueOf: ({ parameters }) => parameters.model, shared: 0.5, differing: 1.1 },
  { valueOf: ({ parameters }) => parameters.negativePrompt, shared: 0.5, differing: 0.6 },
  { valueOf: ({ parameters }) => parameters.sampler, shared: 0.15, differing: 0.3 },
  { valueOf: ({ parameters }) => parameters.steps, shared: 0.15, differing: 0.15 },
  { valueOf: ({ parameters }) => parameters.cfgScale, shared: 0.15, differing: 0.15 },
  { valueOf: loraNames, shared: 0.5, differing: 0.3 },
  {
    valueOf: ({ inputs: [input] }) => input?.imageHash ?? input?.fileName,
    shared: 0.7,
    differing: 0,
  },
  { valueOf: pathWithoutNumbers, shared: 0.5, differing: 0 },
];

/** The parameters that grouping reads, for a caller that holds many pictures in memory. */
export function groupingParameters(parameters: JsonObject): JsonObject {
  const isRead = /^(seed|model|negativePrompt|sampler|steps|cfgScale|loras)$/;
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => isRead.test(name)));
}

/** A text for each of `TRAITS` that the picture has, which no other trait's value can equal. */
export function traitsOf(picture: GroupablePicture): Traits {
  return TRAITS.map(({ valueOf }, at) => {
    const value = valueOf(picture) ?? '';
    return value === '' ? undefined : JSON.stringify([at, value]).slice(0, MAX_VALUE_CHARACTERS);
  });
}

/** How much it says for two pictures being of one work. People go on with the settings they had. */
export function traitEvidence(
  before: Traits,
  next: Traits,
  rarity: (value: string) => number,
): number {
  return TRAITS.reduce((sum, { shared, differing }, at) => {
    const [old, current] = [before[at], next[at]];
    if (old === undefined || current === undefined) return sum;
    return old === current ? sum + shared * rarity(old) : sum - differing;
  }, 0);
}

/** Batches and "increment" count a seed up, so seeds that differ only at the end are related. */
function seedWithoutTail({ parameters: { seed } }: GroupablePicture): string | undefined {
  return seed === undefined ? undefined : JSON.stringify(seed).replace(/(?<=\d{4})\d\d"?$/, '');
}

/** Rounded, as an upscale keeps a shape only roughly. */
function shapeOf({ dimensions }: GroupablePicture): number | undefined {
  return dimensions && Math.round(10 * Math.log(dimensions.width / dimensions.height));
}

function loraNames({ parameters: { loras } }: GroupablePicture): JsonValue | undefined {
  return Array.isArray(loras)
    ? loras.map((lora) => (isJsonObject(lora) && lora.name) ?? null)
    : loras;
}

/** Its folder, and the prefix that the generator was told to save under. */
function pathWithoutNumbers({ path }: GroupablePicture): string {
  const { dir, name } = posix.parse(path);
  return `${dir}/${name.replace(/\d.*/s, '')}`;
}
