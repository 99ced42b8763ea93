import { listOf, objectOf, textOf, without } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { lora, nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

export const readSwarmUi: Reader = (metadata) => {
  // Early versions put it in the camera's Model tag.
  const json = metadata.findJson((candidate) => 'sui_image_params' in candidate, 'model');
  const fields = objectOf(json?.sui_image_params);
  if (!fields) return undefined;
  const weights = listOf(fields.loraweights);
  return {
    generator: 'swarmui',
    prompt: textOf(fields.prompt) ?? '',
    parameters: nameSettings(without(fields, /^(?:prompt|loraweights)$/), {
      loras: listOf(fields.loras).map((name, position) => lora(name, weights[position])),
    }),
    timestamp: parseTimestamp(objectOf(json?.sui_extra_data)?.date ?? fields.date),
  };
};
