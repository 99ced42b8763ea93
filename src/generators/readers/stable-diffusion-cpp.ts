import { objectOf, objectsOf, omitFields, textOf } from '../json-fields.js';
import { lora } from '../loras.js';
import { readInfotext, type Reader } from '../reader.js';

const REPEATED = /^(?:generator|schema|models|prompt|sampling|seed|width|height|loras)$/;

export const readStableDiffusionCpp: Reader = ({ infotext }) => {
  if (!infotext || !textOf(infotext.fields.Version)?.startsWith('stable-diffusion.cpp')) {
    return undefined;
  }
  // Newer builds add a JSON record. It repeats the seed, so it cannot be kept whole.
  const { SDCPP, ...fields } = infotext.fields;
  const record = objectOf(SDCPP) ?? {};
  const text = { ...infotext, fields: { ...fields, ...omitFields(record, REPEATED) } };
  return readInfotext('stable-diffusion-cpp', text, {
    model: fields.Model || fields.Unet,
    scheduler: objectOf(record.sampling)?.scheduler,
    loras: objectsOf(record.loras).map((used) => lora(used.name ?? used.path, used.multiplier)),
  });
};
