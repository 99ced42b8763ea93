import { readInfotext } from '../infotext.js';
import { objectOf, objectsOf, omitFields, textOf } from '../json-fields.js';
import { lora } from '../loras.js';
import type { Reader } from '../reader.js';

export const readStableDiffusionCpp: Reader = ({ infotext }) => {
  if (!infotext || !textOf(infotext.fields.Version)?.startsWith('stable-diffusion.cpp')) {
    return undefined;
  }
  // Newer builds add a JSON record. It repeats the seed, so it cannot be kept whole.
  const { SDCPP, ...fields } = infotext.fields;
  const record = objectOf(SDCPP) ?? {};
  const rest = omitFields(
    record,
    /^(?:generator|schema|models|prompt|sampling|seed|width|height|loras)$/,
  );
  return readInfotext(
    'stable-diffusion-cpp',
    { prompt: infotext.prompt, fields: { ...fields, ...rest } },
    {
      model: fields.Model || fields.Unet,
      scheduler: objectOf(record.sampling)?.scheduler,
      loras: objectsOf(record.loras).map((used) => lora(used.name ?? used.path, used.multiplier)),
    },
  );
};
