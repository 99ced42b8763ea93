import type { JsonObject, JsonValue } from '../../common/json.js';
import { objectOf, objectsOf, omitFields, omitUndefined, textOf } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';

const READ_OR_PER_FILE = /^(?:prompt|uc|scale|v4(?:negative)?prompt|signedhash|extranoiseseed)$/;

export const readNovelAi: Reader = (metadata) => {
  // WebP wraps what PNG keeps in separate chunks in one JSON object.
  const wrapper = metadata.findJson((json) => /^NovelAI/.test(textOf(json.Software) ?? ''));
  const tag = (name: string): string | undefined =>
    textOf(wrapper?.[name]) ?? metadata.text(name.toLowerCase());
  const settings =
    objectOf(wrapper?.Comment) ?? metadata.findJson((json) => 'uc' in json && !('c' in json));
  if (!settings && !(tag('Software')?.startsWith('NovelAI') && tag('Description')))
    return undefined;

  const fields = settings ?? {};
  const rest = omitUndefined({
    ...omitFields(fields, READ_OR_PER_FILE),
    v4_prompt: characters(fields.v4_prompt),
    v4_negative_prompt: characters(fields.v4_negative_prompt),
  });
  return {
    generator: 'novelai',
    prompt:
      textOf(fields.prompt ?? caption(fields.v4_prompt).base_caption) ?? tag('Description') ?? '',
    parameters: nameSettings(rest, {
      negativePrompt: fields.uc ?? caption(fields.v4_negative_prompt).base_caption,
      cfgScale: fields.scale,
      model: tag('Source'),
    }),
  };
};

function caption(prompt: JsonValue | undefined): JsonObject {
  return objectOf(objectOf(prompt)?.caption) ?? {};
}

/** Version 4 repeats the main prompt beside those of its characters, which alone are new. */
function characters(prompt: JsonValue | undefined): JsonObject | undefined {
  const captions = objectsOf(caption(prompt).char_captions);
  if (captions.length === 0) return undefined;
  return { ...omitFields(objectOf(prompt) ?? {}, /^caption$/), char_captions: captions };
}
