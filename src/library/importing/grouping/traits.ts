import { posix } from 'node:path';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';
import type { GroupablePicture } from './picture.js';
import { Numbering } from './sparse-vector.js';

/** What a picture has beside its prompt, and that tends to stay the same within a work. */
export interface Trait {
  valueOf: (picture: GroupablePicture) => string | undefined;
  /** How much a shared value counts, for each unit of its rarity. */
  shared: number;
  /** How much it counts against two groups that they share no value. */
  differing: number;
}

const MAX_VALUE_CHARACTERS = 200;
/** Batches and "increment" count a seed up, so seeds that differ only at the end are related. */
const SEED_TAIL = /(?<=\d{4})\d\d$/;

const textOf = (value: JsonValue | undefined): string | undefined =>
  typeof value === 'string' || typeof value === 'number'
    ? String(value).slice(0, MAX_VALUE_CHARACTERS) || undefined
    : undefined;

const setting =
  (name: string): Trait['valueOf'] =>
  ({ parameters }) =>
    textOf(parameters[name]);

/** Where the seed is in `TRAITS`. */
export const SEED = 0;

export const TRAITS: readonly Trait[] = [
  { valueOf: seedWithoutTail, shared: 1, differing: 0 },
  { valueOf: sizeOf, shared: 0.25, differing: 0.2 },
  { valueOf: setting('model'), shared: 0.5, differing: 0.6 },
  { valueOf: setting('negativePrompt'), shared: 0.5, differing: 0.4 },
  { valueOf: setting('sampler'), shared: 0.15, differing: 0.2 },
  { valueOf: setting('steps'), shared: 0.15, differing: 0.1 },
  { valueOf: setting('cfgScale'), shared: 0.15, differing: 0.1 },
  { valueOf: loraNames, shared: 0.5, differing: 0.2 },
  { valueOf: inputIdentities, shared: 0.7, differing: 0 },
  { valueOf: pathWithoutNumbers, shared: 0.5, differing: 0 },
];

/** The parameters that grouping reads, for a caller that holds many pictures in memory. */
export function groupingParameters(parameters: JsonObject): JsonObject {
  const isRead = /^(seed|model|negativePrompt|sampler|steps|cfgScale|loras)$/;
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => isRead.test(name)));
}

/** Gives a number for each trait value that a picture has. `traitOf` tells which trait it is of. */
export function numberTraitValues(picture: GroupablePicture, numberings: Numbering[]): number[] {
  return TRAITS.flatMap(({ valueOf }, trait) => {
    const value = valueOf(picture);
    const numbering = (numberings[trait] ??= new Numbering());
    return value === undefined ? [] : numbering.of(value) * TRAITS.length + trait;
  });
}

export const traitOf = (value: number): number => value % TRAITS.length;

function seedWithoutTail({ parameters }: GroupablePicture): string | undefined {
  return textOf(parameters.seed)?.replace(SEED_TAIL, '__');
}

function sizeOf({ dimensions }: GroupablePicture): string | undefined {
  return dimensions && `${dimensions.width}x${dimensions.height}`;
}

function loraNames({ parameters: { loras } }: GroupablePicture): string | undefined {
  if (!Array.isArray(loras)) return undefined;
  return textOf(loras.map((lora) => (isJsonObject(lora) ? textOf(lora.name) : '')).join());
}

function inputIdentities({ inputs }: GroupablePicture): string | undefined {
  return textOf(inputs.map(({ imageHash, fileName }) => imageHash ?? fileName).join());
}

/** Its folder, and the prefix that the generator was told to save under. */
function pathWithoutNumbers({ path }: GroupablePicture): string {
  const { dir, name } = posix.parse(path);
  return `${dir}/${name.replace(/\d.*/s, '')}`;
}
