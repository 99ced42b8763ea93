import { listOf, numberOf, objectOf, omitFields, textOf } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';

const REPEATED = /^(?:seed|seedmode|steps|sampler|guidancescale|clipskip|maskblur)$/;
const READ_OR_PER_FILE = /^(?:c|uc|scale|lora|v2|profile)$/;

export const readDrawThings: Reader = (metadata) => {
  const json = metadata.findJson(({ c, seed }) => typeof c === 'string' && seed !== undefined);
  if (!json) return undefined;
  // `v2` is the whole configuration again, with numbers in place of names; `profile` is timings.
  const configuration = objectOf(json.v2) ?? {};
  const fields = { ...omitFields(configuration, REPEATED), ...omitFields(json, READ_OR_PER_FILE) };
  return {
    generator: 'drawthings',
    prompt: textOf(json.c) ?? '',
    // The strength is 1 unless the run began from a picture.
    operation: (numberOf(json.strength) ?? 1) < 1 ? 'img2img' : 'generate',
    parameters: nameSettings(fields, {
      negativePrompt: json.uc,
      cfgScale: json.scale,
      loras: listOf(configuration.loras ?? json.lora),
    }),
  };
};
