import type { JsonObject } from '../../platform/text/json.js';
import { numberOf, objectOf, omitFields, textOf } from '../json-fields.js';
import { findLoras } from '../loras.js';
import type { Operation } from '../provenance.js';
import { namedPictures } from '../provenance/from-settings.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

export const readSwarmUi: Reader = (metadata) => {
  // Early versions put it in the camera's Model tag.
  const json = metadata.findJson((candidate) => 'sui_image_params' in candidate, 'model');
  const fields = objectOf(json?.sui_image_params);
  if (!fields) return undefined;
  const extra = objectOf(json?.sui_extra_data) ?? {};
  const all = { ...fields, ...extra };
  return {
    generator: 'swarmui',
    prompt: textOf(fields.prompt) ?? '',
    parameters: nameSettings(omitFields(fields, /^(?:prompt|loraweights)$/), {
      loras: findLoras(fields),
    }),
    operation: operationOf(fields, Object.keys(all)),
    inputs: namedPictures(all),
    timestamp: parseTimestamp(extra.date ?? fields.date),
  };
};

/**
 * SwarmUI does not record the start image or mask, but writes their settings only if they were
 * used.
 */
function operationOf(fields: JsonObject, keys: string[]): Operation {
  if (!keys.some((key) => key.startsWith('initimage'))) return 'generate';
  if (keys.some((key) => key.startsWith('mask'))) return 'inpaint';
  const isEnlarged = (numberOf(fields.refinerupscale) ?? 1) > 1;
  return isEnlarged && numberOf(fields.initimagecreativity) === 0 ? 'upscale' : 'img2img';
}
