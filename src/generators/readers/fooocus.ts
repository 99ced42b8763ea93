import type { JsonObject } from '../../platform/text/json.js';
import { readInfotext } from '../infotext.js';
import { getField, omitFields, textOf } from '../json-fields.js';
import { findLoras, lora, parseLoras } from '../loras.js';
import type { Infotext } from '../parse-infotext.js';
import type { Reader, ReaderResult } from '../reader.js';
import { nameSettings } from '../settings.js';

/** An expanded prompt depends on the seed, so as a setting it would differ within a batch. */
const EXPANDED = /^(?:full|real)(?:negative)?prompt$|^(?:prompt|fooocusv2)expansion$/;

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
    textOf(getField(json, key))?.includes('Fooocus'),
  );
  const hasOwnSettings = ['sharpness', 'performance'].every(
    (key) => getField(json, key) !== undefined,
  );
  return getField(json, 'prompt') !== undefined && (isSigned || hasOwnSettings);
}

function readJsonScheme(json: JsonObject): ReaderResult {
  const fields = omitFields(json, EXPANDED);
  return {
    generator: 'fooocus',
    prompt: textOf(getField(json, 'prompt')) ?? '',
    revisedPrompt: expansionOf(json),
    parameters: nameSettings(
      omitFields(fields, /^(?:prompt|metadatascheme|lora(?:combined)?\d+|lora\[.+\]weight)$/),
      {
        model: getField(json, 'basemodelname'),
        loras: [...findLoras(fields), ...bracketedLoras(fields)],
      },
    ),
  };
}

/** The prompts as typed are preferred to the styled and expanded ones, as in the JSON scheme. */
function readA1111Scheme({ prompt, fields }: Infotext): ReaderResult {
  const reading = readInfotext(
    'fooocus',
    {
      prompt: textOf(fields['Raw prompt']) ?? prompt,
      fields: omitFields(fields, /^(?:raw(?:negative)?prompt|loraweights)$/),
    },
    { negativePrompt: fields['Raw negative prompt'], loras: parseLoras(fields['Lora weights']) },
  );
  return { ...reading, revisedPrompt: prompt };
}

function expansionOf(json: JsonObject): string | undefined {
  return textOf(getField(json, 'promptexpansion') ?? getField(json, 'fooocusv2expansion'));
}

/** The oldest versions put the name in the key: `LoRA [ink] weight`. */
function bracketedLoras(fields: JsonObject): JsonObject[] {
  return Object.entries(fields).flatMap(([key, weight]) => {
    const name = /^lora \[(.+)\] weight$/i.exec(key)?.[1];
    return name === undefined ? [] : [lora(name, weight)];
  });
}
