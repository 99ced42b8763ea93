import { readInfotext } from '../infotext.js';
import { isDamagedJson, omitFields } from '../json-fields.js';
import { parseSettingValue } from '../parse-infotext.js';
import type { Reader } from '../reader.js';

/** The prompt, and what PNG and image editors say about the file rather than its making. */
const NOT_SETTINGS =
  /^(?:prompt|workflow|title|description|copyright|creationtime|software|disclaimer|warning|source|comment|rawprofile.*|.*:.*)$/;

/** Easy Diffusion and many scripts write one PNG chunk for each setting. */
export const readTextChunks: Reader = (metadata) => {
  const prompt = metadata.text('prompt');
  if (prompt === undefined || metadata.chunks.length === 0 || isDamagedJson(prompt))
    return undefined;
  const settings = metadata.chunks.map(
    ([name, text]) => [name, parseSettingValue(name, text)] as const,
  );
  return readInfotext(null, {
    prompt,
    fields: omitFields(Object.fromEntries(settings), NOT_SETTINGS),
  });
};
