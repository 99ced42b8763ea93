import type { JsonObject } from '../../common/json.js';
import { readInfotext } from '../infotext.js';
import { field, listOf, textOf, without } from '../json-fields.js';
import type { Infotext } from '../parse-infotext.js';
import type { Reader, Reading } from '../reader.js';
import { lora, nameSettings } from '../settings.js';

/** The expansion of a prompt follows from the seed, so it differs within a batch. */
const EXPANDED = /^(?:full|real)(?:negative)?prompt$|^(?:prompt|fooocusv2)expansion$/;
const LORA_KEY = /^lora(?:[_ ]combined)?[_ ](?:\d+|\[(.+)\] weight)$/i;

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
    textOf(field(json, key))?.includes('Fooocus'),
  );
  const hasOwnSettings = ['sharpness', 'performance'].every(
    (key) => field(json, key) !== undefined,
  );
  return field(json, 'prompt') !== undefined && (isSigned || hasOwnSettings);
}

function readJsonScheme(json: JsonObject): Reading {
  const entries = Object.entries(without(json, EXPANDED));
  const numbered = entries.flatMap(([key, value]) => {
    const match = LORA_KEY.exec(key);
    if (!match) return [];
    return match[1] ? [lora(match[1], value)] : namesWithWeights(textOf(value));
  });
  const listed = listOf(field(json, 'loras'));
  const rest = Object.fromEntries(entries.filter(([key]) => !LORA_KEY.test(key)));
  return {
    generator: 'fooocus',
    prompt: textOf(field(json, 'prompt')) ?? '',
    parameters: nameSettings(without(rest, /^(?:prompt|metadatascheme)$/), {
      model: field(json, 'basemodelname'),
      loras: listed.length > 0 ? listed : numbered,
    }),
  };
}

/** The prompts as typed are preferred to the styled and expanded ones, as in the JSON scheme. */
function readA1111Scheme({ prompt, fields }: Infotext): Reading {
  return readInfotext(
    'fooocus',
    {
      prompt: textOf(fields['Raw prompt']) ?? prompt,
      fields: without(fields, /^(?:raw(?:negative)?prompt|loraweights)$/),
    },
    {
      negativePrompt: fields['Raw negative prompt'],
      loras: namesWithWeights(textOf(fields['Lora weights'])),
    },
  );
}

function namesWithWeights(list = ''): JsonObject[] {
  return list.split(', ').flatMap((item) => {
    const colon = item.lastIndexOf(':');
    return colon === -1 ? [] : [lora(item.slice(0, colon), item.slice(colon + 1))];
  });
}
