import type { JsonObject } from '../../platform/text/json.js';
import { getField, omitFields, textOf } from '../json-fields.js';
import { findLoras, lora, parseLoras } from '../loras.js';
import type { Infotext } from '../parse-infotext.js';
import type { Reader, ReaderResult } from '../reader.js';
import { nameSettings } from '../settings.js';

/** An expanded prompt depends on the seed, so as a setting it would differ within a batch. */
const EXPANDED = /^(?:full|real)(?:negative)?prompt$|^(?:prompt|fooocusv2)expansion$/;
const READ = /^(?:prompt|metadatascheme|lora(?:combined)?\d+|lora\[.+\]weight)$/;

export const readFooocus: Reader = (metadata) => {
  const json = metadata.findJson(isFooocusJson);
  if (json) return readJsonScheme(json);
  const { infotext } = metadata;
  const isFooocus =
    infotext &&
    ('ADM Guidance' in infotext.fields || textOf(infotext.fields.Version)?.startsWith('Fooocus'));
  return isFooocus ? readA1111Scheme(infotext) : undefined;
};

/** Keys are `snake_case` since 2.2, and `Title Case` before that and in forks. */
function isFooocusJson(json: JsonObject): boolean {
  const isSigned = ['version', 'software'].some((key) =>
    /Fooocus/.test(textOf(getField(json, key)) ?? ''),
  );
  const has = (key: string): boolean => getField(json, key) !== undefined;
  return has('prompt') && (isSigned || (has('sharpness') && has('performance')));
}

function readJsonScheme(json: JsonObject): ReaderResult {
  const fields = omitFields(json, EXPANDED);
  return {
    generator: 'fooocus',
    prompt: textOf(getField(json, 'prompt')) ?? '',
    revisedPrompt: textOf(
      getField(json, 'promptexpansion') ?? getField(json, 'fooocusv2expansion'),
    ),
    parameters: nameSettings(omitFields(fields, READ), {
      model: getField(json, 'basemodelname'),
      loras: [...findLoras(fields), ...bracketedLoras(fields)],
    }),
  };
}

/** The prompts as typed are preferred to the styled and expanded ones, as in the JSON scheme. */
function readA1111Scheme({ prompt, fields }: Infotext): ReaderResult {
  const typed = textOf(fields['Raw prompt']) ?? prompt;
  const rest = omitFields(fields, /^(?:raw(?:negative)?prompt|loraweights)$/);
  const found = {
    negativePrompt: fields['Raw negative prompt'],
    loras: parseLoras(fields['Lora weights']),
  };
  const parameters = nameSettings(rest, found, typed);
  return { generator: 'fooocus', prompt: typed, revisedPrompt: prompt, parameters };
}

/** The oldest versions put the name in the key: `LoRA [ink] weight`. */
function bracketedLoras(fields: JsonObject): JsonObject[] {
  return Object.entries(fields).flatMap(([key, weight]) => {
    const name = /^lora \[(.+)\] weight$/i.exec(key)?.[1];
    return name === undefined ? [] : [lora(name, weight)];
  });
}
