import { INPUT_ROLES } from '../../generators/provenance.js';
import { HIDDEN } from '../../platform/secrets/secrets.js';
import { isJsonObject, type JsonValue } from '../../platform/text/json.js';
import { BRIEF_LINES, captionOf, visiblyVarying, type Caption, type Item } from './captions.js';

const INPUT_PICTURES = new Set(INPUT_ROLES.map((role) => `${role} picture`));
const NAME_OF_A_PLACE = /(?:url|uri|host|server|endpoint|address|path|folder|dir(?:ectory)?)$/i;
const ADDRESS = /:\/\/|\b\d{1,3}(?:\.\d{1,3}){3}\b/;
/** A dot, colon or slash inside a word: `brief.3ds` or `gpubox:80`, but not `0.5` or `16:9`. */
const FILE_OR_HOST = /\p{L}\S{0,40}[.:/\\]\S|[.:/\\]\p{L}/u;
const MODEL_FILE = /\.(?:safetensors|sft|ckpt|pth?|gguf)$/;
/** A node's input may hold anything, so it is shown only as a number or as plain words. */
const PLAIN = /^(?:[\p{L}\p{N} ]*|[\d.:x×+ -]*)$/u;
const PROSE_OR_MODEL = /^(?:prompt|negativePrompt|revisedPrompt|model|lora)(?::|$)/;

/** The few captions that the page opens with, less those that name a file or an address. */
export function clientCaptions(varying: string[], items: Item[], maxLength: number): Caption[] {
  const shown = visiblyVarying({ varying, items })
    .slice(0, BRIEF_LINES)
    .filter((name) => !items.some(({ values }) => isPrivate(name, values[name] ?? null)));
  return items.map((item) => captionOf(item, { varying: shown, items }, maxLength));
}

function isPrivate(name: string, value: JsonValue): boolean {
  const text = JSON.stringify(value);
  if (value === HIDDEN || ADDRESS.test(name) || ADDRESS.test(text)) return true;
  if (PROSE_OR_MODEL.test(name)) return false;
  if (INPUT_PICTURES.has(name) || NAME_OF_A_PLACE.test(name)) return true;
  if (isJsonObject(value))
    return Object.entries(value).some(([key, own]) => isPrivate(`${name}.${key}`, own));
  if (Array.isArray(value)) return value.some((item) => isPrivate(name, item));
  if (typeof value !== 'string' || MODEL_FILE.test(value)) return false;
  return name.includes('.') ? !PLAIN.test(value) : FILE_OR_HOST.test(value);
}
