import { isJsonObject, type JsonObject } from '../../platform/text/json.js';
import { foldKey, getField, objectOf, objectsOf, omitFields, textOf } from '../json-fields.js';
import type { Reader, ReaderResult } from '../reader.js';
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

function readObject(json: JsonObject): ReaderResult | undefined {
  const groups = Object.entries(json)
    .map(([key, value]) => (GROUP_KEYS.test(foldKey(key)) ? objectOf(value) : undefined))
    .filter(isJsonObject);
  const sources = promptOf(json) === undefined ? groups : [...groups, omitFields(json, GROUP_KEYS)];
  const fields = Object.fromEntries(sources.flatMap((source) => Object.entries(source)));
  const prompt = promptOf(fields);
  if (prompt === undefined) return undefined;
  // When there is also a `user_prompt`, `prompt` is the text that was sent to the model.
  const sent = textOf(getField(fields, 'prompt'));
  const times = TIME_KEYS.map((key) =>
    parseTimestamp(getField(fields, key) ?? getField(json, key)),
  );
  return {
    generator: null,
    prompt,
    revisedPrompt:
      revisedPromptOf(fields) ?? revisedPromptOf(json) ?? (sent === prompt ? undefined : sent),
    parameters: nameSettings(omitFields(fields, PROMPTS), {}, prompt),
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
  const texts = keys.flatMap((key) => textOf(getField(json, key)) ?? []);
  return texts.find((text) => text !== '') ?? texts[0];
}
