import { INPUT_ROLES } from '../../generators/provenance.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { HIDDEN } from '../../platform/secrets/secrets.js';
import { isJsonObject, type JsonValue } from '../../platform/text/json.js';
import { listInWords, quote } from '../diff/format-values.js';
import { BRIEF_LINES, VERDICTS, visiblyVarying, type Table } from './captions.js';

const INPUT_PICTURES = new Set(INPUT_ROLES.map((role) => `${role} picture`));
const NAME_OF_A_PLACE = /(?:url|uri|host|server|endpoint|address|path|folder|dir(?:ectory)?)$/i;
const ADDRESS = /:\/\/|\b\d{1,3}(?:\.\d{1,3}){3}\b/;
/** A dot, colon or slash inside a word: `brief.3ds` or `gpubox:80`, but not `0.5` or `16:9`. */
const FILE_OR_HOST = /\p{L}\S{0,40}[.:/\\]\S|[.:/\\]\p{L}/u;
const MODEL_FILE = /\.(?:safetensors|sft|ckpt|pth?|gguf)$/;
/** A node's input may hold anything, so it is shown only as a number or as plain words. */
const PLAIN = /^(?:[\p{L}\p{N} ]*|[\d.:x×+ -]*)$/u;
const PROSE_OR_MODEL = /^(?:prompt|negativePrompt|revisedPrompt|model|lora)(?::|$)/;

/** The captions that are safe to send to a client: no file names, addresses or secrets. */
export function shareableCaptions(table: Table): string[] {
  return visiblyVarying(table).filter((name) =>
    table.items.every(({ values }) => !isPrivate(name, values[name] ?? null)),
  );
}

/**
 * The chosen captions or, if none are chosen, those that the page shows at first. `prompt` stands
 * for all its phrases, and `lora` for all LoRAs.
 */
export function clientCaptions(table: Table, chosen: string[]): string[] {
  const shareable = shareableCaptions(table);
  if (chosen.length === 0) {
    const brief = visiblyVarying(table).slice(0, BRIEF_LINES);
    return brief.filter((name) => shareable.includes(name));
  }
  if (chosen.join() === 'none') return [];
  const offered = [...shareable, ...VERDICTS];
  const names = chosen.flatMap((choice) => {
    const found = offered.filter((name) => name === choice || name.startsWith(`${choice}: `));
    if (found.length > 0) return found;
    throw invalid(
      `${quote(choice)} is no caption for these pictures; choose "none", or among ${listInWords(offered.map((name) => `"${name}"`))}.`,
    );
  });
  return [...new Set(names)];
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
