import { posix } from 'node:path';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import type { GroupablePicture } from './picture.js';

/** What a picture has beside its prompt. */
type Trait = (picture: GroupablePicture) => JsonValue | undefined;

export type Traits = (string | undefined)[];

const MAX_VALUE_CHARACTERS = 200;

/** People go on with the settings they had, so a change speaks for another work. */
const SETTINGS: readonly Trait[] = [
  ({ dimensions }) => dimensions?.width,
  shapeOf,
  modelFamily,
  ({ parameters }) => parameters.model,
  ({ parameters }) => parameters.negativePrompt,
  ({ parameters }) => parameters.sampler,
  ({ parameters }) => parameters.steps,
  ({ parameters }) => parameters.cfgScale,
  loraNames,
];

/** The rest change within a work too, so they count only where they are shared. */
const TRAITS: readonly Trait[] = [
  ...SETTINGS,
  ({ parameters }) => parameters.seed,
  seedWithoutTail,
  ({ inputs: [input] }) => input?.imageHash ?? input?.fileName,
  pathWithoutNumbers,
];

/** The parameters that grouping reads, for a caller that holds many pictures in memory. */
export function groupingParameters(parameters: JsonObject): JsonObject {
  const isRead = /^(seed|model|negativePrompt|sampler|steps|cfgScale|loras)$/;
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => isRead.test(name)));
}

/** A text for each of `TRAITS` that the picture has, which no other trait's value can equal. */
export function traitsOf(picture: GroupablePicture): Traits {
  return TRAITS.map((valueOf, at) => {
    const value = valueOf(picture) ?? '';
    return value === '' ? undefined : JSON.stringify([at, value]).slice(0, MAX_VALUE_CHARACTERS);
  });
}

/** How rare the values are that two pictures share, in all, and how many settings differ. */
export function compareTraits(
  before: Traits,
  next: Traits,
  rarity: (key: string) => number,
): { kept: number; changed: number } {
  let [kept, changed] = [0, 0];
  before.forEach((old, at) => {
    if (old === undefined || next[at] === undefined) return;
    if (old === next[at]) kept += rarity(old);
    else if (at < SETTINGS.length) changed++;
  });
  return { kept, changed };
}

/** "midjourney" for `midjourney-v7`, and "flux" for `flux1-kontext-dev`. */
function modelFamily({ parameters: { model } }: GroupablePicture): string | undefined {
  return typeof model === 'string' ? /\p{L}+/u.exec(model)?.[0] : undefined;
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
