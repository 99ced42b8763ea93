import { isDamagedJson } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { sharedSettings } from '../settings.js';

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
