import { InvalidArgumentError, Option } from 'commander';
import { isJsonObject, type JsonObject, parseJson } from '../platform/text/json.js';

export const SESSION = ['<session>', "the session's id"] as const;
export const JSON_OUTPUT = ['--json', "print the API's reply as JSON"] as const;
export const FORCE = ['--force', 'replace the file if it exists'] as const;
export const REFERENCE = "an index, 'latest', 'label:final' or words from a prompt";
export const SELECTION = `${REFERENCE}; or several, as in 3,5,10..20; or 'all'`;

export function jsonObject(text: string): JsonObject {
  try {
    const json = parseJson(text);
    if (isJsonObject(json)) return json;
  } catch {
    // Refused below, like JSON of another kind.
  }
  throw new InvalidArgumentError('Give a JSON object, as in {"steps": 30}.');
}

export function limitOption(byDefault: number): Option {
  return new Option('-n, --limit <count>', 'list at most this many')
    .default(byDefault)
    .argParser((text) => {
      if (/^[1-9]\d*$/.test(text)) return Number(text);
      throw new InvalidArgumentError('Give a whole number from 1 up.');
    });
}
