import type { Infotext } from './parse-infotext.js';
import type { ReaderResult } from './reader.js';
import { nameSettings, type SharedSettings } from './settings.js';

export function readInfotext(
  generator: string | null,
  { prompt, fields }: Infotext,
  settings: SharedSettings = {},
): ReaderResult {
  return { generator, prompt, parameters: nameSettings(fields, settings, prompt) };
}
