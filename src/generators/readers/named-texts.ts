import { omitFields } from '../json-fields.js';
import { parseSettingValue } from '../parse-infotext.js';
import { readInfotext, type Reader } from '../reader.js';
import { sharedSettings } from '../settings.js';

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
  const fields = omitFields(Object.fromEntries(settings), NOT_SETTINGS);
  return readInfotext(null, { prompt, fields });
};

/** IPTC's property first, then what applications call theirs. */
const PROMPTS = ['aipromptinformation', 'userprompt', 'prompt', 'positiveprompt'];

/** A prompt in a property of its own. Of the properties beside it, only known settings are read. */
export const readXmpProperties: Reader = (metadata) => {
  const prompt = PROMPTS.map((name) => metadata.text(name)).find((text) => text !== undefined);
  if (prompt === undefined || isDamagedJson(prompt)) return undefined;
  return {
    generator: null,
    prompt,
    revisedPrompt: metadata.text('revisedprompt'),
    parameters: sharedSettings(Object.fromEntries(metadata.entries()), prompt),
  };
};

/** Whether text looks like broken JSON, and so must not be taken for a prompt. */
function isDamagedJson(text: string): boolean {
  return /^\s*(?:\{\s*["}]|null$)/.test(text);
}
