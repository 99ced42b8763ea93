import { listOf, textOf, without } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { lora, nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

export const readMflux: Reader = (metadata) => {
  const json = metadata.findJson(
    (fields) => 'mflux_version' in fields || ('lora_paths' in fields && 'precision' in fields),
  );
  if (!json) return undefined;
  const scales = listOf(json.lora_scales);
  return {
    generator: 'mflux',
    prompt: textOf(json.prompt) ?? '',
    parameters: nameSettings(without(json, /^(?:prompt|guidance|lorapaths|lorascales)$/), {
      cfgScale: json.guidance,
      loras: listOf(json.lora_paths).map((path, position) => lora(path, scales[position])),
    }),
    timestamp: parseTimestamp(json.created_at),
  };
};
