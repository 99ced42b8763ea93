import type { JsonValue } from '../../platform/common/json.js';
import { INPUT_ROLES } from '../../platform/common/provenance.js';
import { HIDDEN } from '../../platform/common/secrets.js';
import { BRIEF_LINES, captionOf, visiblyVarying, type Caption, type Item } from './captions.js';

const INPUT_PICTURES = new Set(INPUT_ROLES.map((role) => `${role} picture`));
const NAME_OF_A_PLACE = /(?:url|uri|host|server|endpoint|address|path|folder|dir(?:ectory)?)$/i;
const ADDRESS = /:\/\/|\b\d{1,3}(?:\.\d{1,3}){3}\b/;
/** `brief.psd`, `gpu.studio.lan` or `gpu-box:8188`, but not the file of a model. */
const FILE_OR_HOST = /[^\s.]\.(?!(?:safetensors|sft|ckpt|pth?|gguf)\b)[a-z]{2}|[a-z]\d{0,3}:\d{4}/i;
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
  return INPUT_PICTURES.has(name) || NAME_OF_A_PLACE.test(name) || FILE_OR_HOST.test(text);
}
