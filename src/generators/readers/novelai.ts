import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { objectOf, objectsOf, omitFields, omitUndefined, textOf } from '../json-fields.js';
import { promptLines, type Reader } from '../reader.js';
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
    v4_prompt: placement(fields.v4_prompt),
  });
  return {
    generator: 'novelai',
    prompt: withCharacters(fields.prompt, fields.v4_prompt) ?? tag('Description') ?? '',
    parameters: nameSettings(rest, {
      negativePrompt: withCharacters(fields.uc, fields.v4_negative_prompt),
      cfgScale: fields.scale,
      model: tag('Source'),
    }),
  };
};

function caption(prompt: JsonValue | undefined): JsonObject {
  return objectOf(objectOf(prompt)?.caption) ?? {};
}

function withCharacters(
  base: JsonValue | undefined,
  prompt: JsonValue | undefined,
): string | undefined {
  const { base_caption, char_captions } = caption(prompt);
  return promptLines(
    base ?? base_caption,
    objectsOf(char_captions).map(({ char_caption }) => char_caption),
  );
}

/** The characters' positions, without their words, which are in the prompt. */
function placement(prompt: JsonValue | undefined): JsonObject | undefined {
  const characters = objectsOf(caption(prompt).char_captions);
  if (characters.length === 0) return undefined;
  return {
    ...omitFields(objectOf(prompt) ?? {}, /^caption$/),
    char_captions: characters.map((character) => omitFields(character, /^charcaption$/)),
  };
}
