import { nameOf, objectOf, omitFields, omitUndefined, textOf } from '../json-fields.js';
import { resourceLoras, resourceName } from '../loras.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';
import { readComfyUi } from './comfyui.js';

/**
 * TensorArt's graph has the values that ran, but only ids for models. Their names are in the
 * request.
 */
export const readTensorArt: Reader = (metadata) => {
  const request = metadata.json('generationdata');
  const base = objectOf(request?.baseModel);
  if (!request || !base) return undefined;
  const executed = readComfyUi(metadata);
  const prompt = textOf(request.prompt)?.trim() ? textOf(request.prompt) : undefined;
  const loras = resourceLoras(request.models);
  const asked = nameSettings(omitFields(request, /^(?:prompt|basemodel|models)$/));
  const named = omitUndefined({
    negativePrompt: asked.negativePrompt,
    model: nameOf(resourceName(base)),
    loras: loras.length > 0 ? loras : undefined,
  });
  return {
    generator: 'tensorart',
    prompt: prompt ?? executed?.prompt ?? '',
    parameters: { ...asked, ...executed?.parameters, ...named },
    warnings: prompt === undefined ? executed?.warnings : [],
  };
};
