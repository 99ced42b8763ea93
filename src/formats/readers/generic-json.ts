import { isJsonObject, type JsonObject } from '../../common/json.js';
import { field, foldKey, objectOf, objectsOf, textOf, without } from '../json-fields.js';
import type { Reader, Reading } from '../reader.js';
import { nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

const PROMPT_KEYS = ['userprompt', 'prompt', 'positiveprompt', 'positive', 'caption'];
const REVISED_KEYS = ['revisedprompt', 'enhancedprompt', 'expandedprompt', 'actualprompt'];
const PROMPTS = new RegExp(`^(?:${PROMPT_KEYS.join('|')})$`);
const TIME_KEYS = ['timestamp', 'createdat', 'created', 'date'];
/** Where scripts and image APIs put the request, or its settings, one level down. */
const GROUP_KEYS = /^(?:info|parameters|params|settings|meta|metadata|input|request)$/;

export const readGenericJson: Reader = ({ jsonComments }) =>
  jsonComments.map(readObject).find((reading) => reading !== undefined);

function readObject(json: JsonObject): Reading | undefined {
  const groups = Object.entries(json)
    .map(([key, value]) => (GROUP_KEYS.test(foldKey(key)) ? objectOf(value) : undefined))
    .filter(isJsonObject);
  const sources = promptOf(json) === undefined ? groups : [...groups, without(json, GROUP_KEYS)];
  const fields = Object.fromEntries(sources.flatMap((source) => Object.entries(source)));
  const prompt = promptOf(fields);
  if (prompt === undefined) return undefined;
  // Beside a user's prompt, this is what was sent on.
  const sent = textOf(field(fields, 'prompt'));
  const times = TIME_KEYS.map((key) => parseTimestamp(field(fields, key) ?? field(json, key)));
  return {
    generator: null,
    prompt,
    revisedPrompt:
      revisedPromptOf(fields) ?? revisedPromptOf(json) ?? (sent === prompt ? undefined : sent),
    parameters: nameSettings(without(fields, PROMPTS), {}, prompt),
    timestamp: times.find((time) => time !== undefined),
  };
}

function promptOf(json: JsonObject): string | undefined {
  return firstText(json, PROMPT_KEYS);
}

/** OpenAI's reply has one for each picture, in `data`. */
function revisedPromptOf(json: JsonObject): string | undefined {
  const [only, ...others] = objectsOf(objectOf(json.response)?.data ?? json.data);
  return firstText({ ...(others.length === 0 && only), ...json }, REVISED_KEYS);
}

function firstText(json: JsonObject, keys: string[]): string | undefined {
  const texts = keys.flatMap((key) => textOf(field(json, key)) ?? []);
  return texts.find((text) => text !== '') ?? texts[0];
}
