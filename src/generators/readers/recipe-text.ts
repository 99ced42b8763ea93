import type { JsonObject } from '../../platform/text/json.js';
import { readInfotext, type Reader, type ReaderResult } from '../reader.js';
import { listOf, objectOf, textOf } from '../json-fields.js';
import type { Infotext } from '../parse-infotext.js';

/** The setting in which an `a1111` recipe keeps what that format cannot say. */
export const CORRECTIONS = 'Pentimento';

/** The differences between what a recipe's text says and the iteration that it was written from. */
export interface Corrections {
  /** The LoRA tags that were put after the prompt. */
  appended?: string;
  /** The prompt, where the text cannot hold it, as when it has a "Negative prompt:" line. */
  prompt?: string;
  set?: JsonObject;
  unset?: string[];
}

/** Pentimento's own `a1111` recipe, imported again. */
export const readRecipeText: Reader = ({ infotext }) => {
  const written = objectOf(infotext?.fields[CORRECTIONS]);
  if (!infotext || !written) return undefined;
  const plain = readUncorrected(infotext, textOf(written.appended));
  const unset = new Set(listOf(written.unset));
  const kept = Object.entries(plain.parameters).filter(([name]) => !unset.has(name));
  return {
    ...plain,
    prompt: textOf(written.prompt) ?? plain.prompt,
    parameters: { ...Object.fromEntries(kept), ...objectOf(written.set) },
  };
};

export function readUncorrected({ prompt, fields }: Infotext, appended = ''): ReaderResult {
  const settings = Object.entries(fields).filter(([name]) => name !== CORRECTIONS);
  const reading = readInfotext('automatic1111', { prompt, fields: Object.fromEntries(settings) });
  const text = prompt.trim();
  const own = text.endsWith(appended) ? text.slice(0, text.length - appended.length) : text;
  return { ...reading, prompt: own.trim() };
}
