import { isJsonObject, type JsonObject } from '../../common/json.js';
import { field, foldKey, objectOf, textOf, without } from '../json-fields.js';
import type { Reader, Reading } from '../reader.js';
import { nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

const PROMPT_KEYS = ['prompt', 'positiveprompt', 'positive', 'caption'];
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
  const times = TIME_KEYS.map((key) => parseTimestamp(field(fields, key) ?? field(json, key)));
  return {
    generator: null,
    prompt,
    parameters: nameSettings(without(fields, new RegExp(`^(?:${PROMPT_KEYS.join('|')})$`))),
    timestamp: times.find((time) => time !== undefined),
  };
}

function promptOf(json: JsonObject): string | undefined {
  return PROMPT_KEYS.map((key) => textOf(field(json, key))).find((text) => text !== undefined);
}
