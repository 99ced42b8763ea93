import type { Infotext } from './parse-infotext.js';
import type { Reading } from './reader.js';
import { nameSettings, promptLoras, type Settings } from './settings.js';

export function readInfotext(
  generator: string | null,
  { prompt, fields }: Infotext,
  settings: Settings = {},
): Reading {
  const loras = settings.loras?.length ? settings.loras : promptLoras(prompt);
  return { generator, prompt, parameters: nameSettings(fields, { ...settings, loras }) };
}
