import { groupBy } from '../platform/collections/group-by.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../platform/text/json.js';
import { baseName } from './base-name.js';
import {
  foldKey,
  getField,
  listOf,
  nameOf,
  numberOf,
  objectsOf,
  omitUndefined,
  textOf,
  jsonOf,
} from './json-fields.js';

type LoraEntry = [folded: string, value: JsonValue];

const NAME_KEYS = ['name', 'modelname', 'loraname', 'model', 'lora', 'file', 'filename', 'path'];
const WEIGHT_KEYS =
  'weight strength strengthmodel modelstrength modelweight multiplier scale'.split(' ');
const WEIGHT = '(?:weight|strength|scale|alpha|multiplier|wt)s?';
const NAME_LIST = /^(?:used?|active|activated|selected)?lora(?:model|name|path|file|network)?s?$/;
const WEIGHT_LIST = new RegExp(`^loras?${WEIGHT}$`);
/** `Lora_0 Model name`, `lora1_strength`, and `AddNet Weight A 1` of Additional Networks. */
const NUMBERED = /^(?:lora|addnet)(\D*)(\d{1,3})(\D*)$/;
const NUMBERED_NAME = /^(?:model|combined)?(?:name|file|path)?$/;
const NUMBERED_WEIGHT = new RegExp(`^(?:model|unet)?${WEIGHT}(?:model|a)?$`);
/** Far more than any run loads; it bounds the work that a file can cause. */
const MAX_LORAS = 1000;
const LORA_TYPE = /^(?:lora|locon|lycoris|dora)$/i;

export function lora(name: JsonValue | undefined, weight: JsonValue | undefined): JsonObject {
  return omitUndefined({ name, weight });
}

/** The `<lora:name:weight>` tags of a prompt. */
export function promptLoras(prompt: string): JsonObject[] {
  const tags = prompt.matchAll(/<(?:lora|lyco|wlr):([^:<>]+)(?::([^:<>]*)(?::[^<>]*)?)?>/gi);
  return [...tags]
    .slice(0, MAX_LORAS)
    .map(([, name, weight]) => lora(name, weight?.replace(/^(?:te|unet)=/, '') ?? 1));
}

/** LoRAs as `{name, weight}`, from a list of objects, pairs or names, or from one string. */
export function parseLoras(value: JsonValue | undefined): JsonObject[] {
  return itemsOf(value).flatMap((item) => {
    const [name, weight] = nameAndWeight(item);
    return nameOf(name) === undefined ? [] : [lora(nameOf(name), numberOf(weight))];
  });
}

/** Whether an entry of an editor's list, such as a LoRA or a phrase, is switched off. */
export function isSwitchedOff(entry: JsonObject): boolean {
  const { on, enabled, isEnabled, active, hidden, disabled } = entry;
  return [on, enabled, isEnabled, active].includes(false) || [hidden, disabled].includes(true);
}

/** The LoRAs that settings and a prompt name, however they spell them. */
export function findLoras(fields: JsonObject, prompt = ''): JsonObject[] {
  const entries = Object.entries(fields).map(([key, value]): LoraEntry => [foldKey(key), value]);
  const tagged = parseLoras(promptLoras(prompt));
  const stated = [listedLoras(entries), numberedLoras(entries)].find((loras) => loras.length > 0);
  const loras = [...untaggedLoras(stated ?? [], tagged), ...tagged];
  if (loras.length > 0) return loras;
  // A site's list and the hashes come last, as they lack the file names or the weights.
  const resources = siteLoras(fields);
  return resources.length > 0 ? resources : hashedLoras(fields);
}

/** The LoRAs that settings list under their titles on a site such as Civitai. */
export function siteLoras(fields: JsonObject): JsonObject[] {
  return resourceLoras(getField(fields, 'civitairesources') ?? fields.resources);
}

/** The LoRAs among the models that a site lists. Each has a type, or a URN that holds one. */
export function resourceLoras(resources: JsonValue | undefined): JsonObject[] {
  const loras = objectsOf(resources).filter((resource) => LORA_TYPE.test(resourceType(resource)));
  return parseLoras(loras.map((one) => lora(resourceName(one), one.weight ?? one.strength)));
}

export function resourceType({ type, air }: JsonObject): string {
  const urn = textOf(air)?.replace(/^(?:urn:)?(?:air:)?/, '');
  return textOf(type) ?? urn?.split(':')[1] ?? '';
}

export function resourceName(resource: JsonObject): JsonValue | undefined {
  return resource.modelName ?? resource.modelFileName ?? resource.name ?? resource.air;
}

/** LoRAs that are given as a list of names, perhaps with their weights in a second list. */
function listedLoras(entries: LoraEntry[]): JsonObject[] {
  const weights = entries.find(([key]) => WEIGHT_LIST.test(key))?.[1];
  const lists = entries.filter(([key]) => NAME_LIST.test(key)).map(([, names]) => itemsOf(names));
  const names = lists.find((list) => parseLoras(list).length > 0);
  // Fooocus lists the names within the weights: "ink: 0.6, wash: 1".
  if (!names) return parseLoras(weights).filter((one) => 'weight' in one);
  const numbers = itemsOf(textOf(weights)?.replace(/(?<=\d) +(?=[\d.-])/g, ',') ?? weights);
  return names.flatMap((name, position) =>
    parseLoras([name]).flatMap((one) =>
      parseLoras([lora(one.name, one.weight ?? numbers[position])]),
    ),
  );
}

function numberedLoras(entries: LoraEntry[]): JsonObject[] {
  const parts = entries.flatMap(([key, value]) => {
    const [, before = '', slot, after = ''] = NUMBERED.exec(key) ?? [];
    return slot === undefined ? [] : [{ slot, part: before + after, value }];
  });
  return [...groupBy(parts, ({ slot }) => slot).values()].flatMap((slot) => {
    const name = slot.find(({ part }) => NUMBERED_NAME.test(part))?.value;
    const weight = slot.find(({ part }) => NUMBERED_WEIGHT.test(part))?.value;
    // Additional Networks appends the file's hash to its name.
    const bare = textOf(name)?.replace(/\([\da-f]{8,12}\)$/, '') ?? name ?? null;
    return parseLoras([bare]).map((one) => lora(one.name, one.weight ?? numberOf(weight)));
  });
}

function hashedLoras(fields: JsonObject): JsonObject[] {
  const keys = Object.keys(isJsonObject(fields.Hashes) ? fields.Hashes : {});
  const listed = itemsOf(getField(fields, 'lorahashes')).map(
    (item) => /^(.+): ?\w*$/.exec(textOf(item) ?? '')?.[1] ?? null,
  );
  const names =
    listed.length > 0 ? listed : keys.flatMap((key) => /^lora:(.*)/is.exec(key)?.[1] ?? []);
  return parseLoras(names.map((name) => ({ name })));
}

/** What an entry of a list says beside its LoRA's name and weight, such as a weight on CLIP. */
export function loraSettings(item: JsonValue, { name, weight }: JsonObject): JsonObject {
  const parts = typeof item === 'string' ? item.split(/:(?= ?-?[\d.])/) : item;
  const isRead = ([key, value]: [string, JsonValue]): boolean =>
    ['0', ...NAME_KEYS].includes(foldKey(key))
      ? textOf(value)?.trim() === name
      : ['1', ...WEIGHT_KEYS].includes(foldKey(key)) && numberOf(value) === (weight ?? NaN);
  const entries = typeof parts === 'object' && parts ? Object.entries<JsonValue>(parts) : [];
  return Object.fromEntries(entries.filter((entry) => !isRead(entry)));
}

export function itemsOf(value: JsonValue | undefined): JsonValue[] {
  if (typeof value === 'number') return [value];
  if (isJsonObject(value)) {
    const isOne = NAME_KEYS.some((key) => getField(value, key) !== undefined);
    return isOne ? [value] : itemsOf(Object.entries(value));
  }
  if (typeof value !== 'string') return listOf(value).slice(0, MAX_LORAS);
  const tags = [...value.matchAll(/<(?:(?:lora|lyco):)?([^<>]+)>/gi)].map(([, tag = '']) => tag);
  if (tags.length > 0) return itemsOf(tags);
  // Python prints a list with single quotes.
  const list = value.startsWith('[') && (jsonOf(value) ?? jsonOf(value.replaceAll("'", '"')));
  return Array.isArray(list)
    ? itemsOf(list)
    : value.split(',', MAX_LORAS).map((item) => item.trim());
}

function nameAndWeight(item: JsonValue): (JsonValue | undefined)[] {
  if (isJsonObject(item)) {
    if (isSwitchedOff(item)) return [];
    const first = (keys: string[]): JsonValue | undefined =>
      keys.map((key) => getField(item, key)).find((value) => value !== undefined && value !== null);
    return [first(NAME_KEYS), first(WEIGHT_KEYS)];
  }
  if (Array.isArray(item)) {
    // RuinedFooocus pairs a hash with "0.6 - ink".
    const [, weight, name] = /^(-?[\d.]+) - (.+)$/.exec(textOf(item[1]) ?? '') ?? [];
    return name === undefined ? item : [name, weight];
  }
  const [name, weight, ...rest] = textOf(item)?.split(/:(?= ?-?[\d.]+ ?(?::|$))/) ?? [];
  return rest.length > 1 || (numberOf(name) !== undefined && weight === undefined)
    ? [item]
    : [name, weight];
}

/** The LoRAs that are not among the `<lora:…>` tags of a prompt. */
export function untaggedLoras(loras: JsonObject[], tags: JsonObject[]): JsonObject[] {
  const tagged = new Set(tags.map((tag) => loraStem(tag).toLowerCase()));
  return loras.filter((one) => !tagged.has(loraStem(one).toLowerCase()));
}

/** A LoRA's name without its folder and extension, as a tag in a prompt writes it. */
export function loraStem({ name }: JsonObject): string {
  return baseName(textOf(name) ?? '').replace(/\.(?:safetensors|ckpt|pt)$/i, '');
}
