import type { JsonValue } from '../../platform/text/json.js';

const WEIGHTS_FILE = /\.(?:safetensors|sft|ckpt|gguf|pth?|bin|engine)$/i;
const PATH_OR_JSON =
  /^(?:[a-z]:\\|\.{0,2}\/|https?:|[[{][[{\s]*")|\.(?:png|jpe?g|webp|txt|json|csv|ya?ml|mp4)$/i;
/** Sizes, and the first entries of drop-down lists. */
const LIST_ENTRY = /\d\s*[x×:*]\s*\d|width.{0,3}height|^(?:select|choose) /i;
const SYSTEM_PROMPT =
  /^\W*(?:you(?: are|'re| will| must)\b|your (?:task|job|role|goal)\b|act as\b|role\s*[:：]|你是|你的任务|作为一)|system[_ ]?prompt|im_start\|>system|start_of_turn>/i;

export function isWeightsFile(value: JsonValue | undefined): boolean {
  return typeof value === 'string' && WEIGHTS_FILE.test(value.slice(-16));
}

/** Whether a person wrote this, rather than picked it from a list: three words, or a list of tags. */
export function isProse(value: JsonValue | undefined): boolean {
  if (typeof value !== 'string' || isWeightsFile(value)) return false;
  const start = value.trim().slice(0, 300);
  if (PATH_OR_JSON.test(start) || (start.length < 50 && LIST_ENTRY.test(start))) return false;
  const words = start.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{L}[\p{L}\d_'-]*/gu);
  return (words?.length ?? 0) >= (/[,，]|^an? /i.test(start) ? 2 : 3);
}

/** Whether text tells a language model what to be. */
export function isSystemPrompt(text: string): boolean {
  return SYSTEM_PROMPT.test(text.slice(0, 200));
}

/** A whole number, which past 2^53 is held as its digits. */
export function isInteger(value: JsonValue | undefined): boolean {
  return typeof value === 'string' ? /^-?\d{16,}$/.test(value) : Number.isInteger(value);
}
