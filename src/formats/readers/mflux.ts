import type { JsonObject, JsonValue } from '../../common/json.js';
import { listOf, objectOf, textOf, without } from '../json-fields.js';
import type { Reader } from '../reader.js';
import { lora, nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

export const readMflux: Reader = (metadata) => {
  const json = [...metadata.jsonComments, pythonDictionary(metadata.text('usercomment'))].find(
    isMflux,
  );
  if (!json) return undefined;
  const scales = items(json.lora_scales);
  return {
    generator: 'mflux',
    prompt: textOf(json.prompt) ?? '',
    parameters: nameSettings(without(json, /^(?:prompt|guidance|lorapaths|lorascales)$/), {
      cfgScale: json.guidance,
      loras: items(json.lora_paths).map((path, position) => lora(path, scales[position])),
    }),
    timestamp: parseTimestamp(json.created_at),
  };
};

/** Early versions give no version of their own, but name a data type of MLX. */
function isMflux(json: JsonObject | undefined): boolean {
  return json?.mflux_version !== undefined || textOf(json?.precision)?.startsWith('mlx.') === true;
}

function items(list: JsonValue | undefined): JsonValue[] {
  return textOf(list)?.split(', ') ?? listOf(list);
}

const PYTHON_TOKENS = /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|None|True|False/g;
const PYTHON_ESCAPES = /\\x(..)|\\'|\\.|"/g;

/** Early versions wrote the dictionary as Python prints it. */
function pythonDictionary(text: string | undefined): JsonObject | undefined {
  if (!text?.startsWith("{'")) return undefined;
  const json = text.replace(PYTHON_TOKENS, (token) => {
    if (!/^['"]/.test(token)) return token === 'None' ? 'null' : token.toLowerCase();
    const escaped = token.slice(1, -1).replace(PYTHON_ESCAPES, (escape, hex?: string) => {
      if (hex) return `\\u00${hex}`;
      if (escape === '"') return '\\"';
      return escape === "\\'" ? "'" : escape;
    });
    return `"${escaped}"`;
  });
  return objectOf(json);
}
