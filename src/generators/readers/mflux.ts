import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { listOf, objectOf, omitFields, textOf } from '../json-fields.js';
import { findLoras } from '../loras.js';
import type { NamedInput } from '../provenance.js';
import { namedPictures, isPictureName } from '../provenance/from-settings.js';
import type { Reader } from '../reader.js';
import { nameSettings } from '../settings.js';
import { parseTimestamp } from '../timestamp.js';

export const readMflux: Reader = (metadata) => {
  const json = [...metadata.jsonComments, pythonDictionary(metadata.text('usercomment'))].find(
    isMflux,
  );
  if (!json) return undefined;
  return {
    generator: 'mflux',
    prompt: textOf(json.prompt) ?? '',
    parameters: nameSettings(omitFields(json, /^(?:prompt|guidance|lorapaths|lorascales)$/), {
      cfgScale: json.guidance,
      loras: findLoras(json),
    }),
    operation: json.image_paths ? 'edit' : undefined,
    inputs: inputsOf(json),
    timestamp: parseTimestamp(json.created_at),
  };
};

/** Early versions give no version of their own, but name a data type of MLX. */
function isMflux(json: JsonObject | undefined): boolean {
  return json?.mflux_version !== undefined || textOf(json?.precision)?.startsWith('mlx.') === true;
}

/** mflux writes a list of paths either as JSON or as Python prints it. */
function inputsOf(json: JsonObject): NamedInput[] {
  const paths = (value: JsonValue | undefined): JsonValue =>
    textOf(value)?.startsWith('[') ? (textOf(value)?.split("'") ?? []) : (value ?? null);
  const [edited = null, ...others] = listOf(paths(json.image_paths)).filter(isPictureName);
  return namedPictures({
    sourceImage: json.image_path ?? edited,
    mask: json.masked_image_path ?? null,
    control: [json.controlnet_image_path ?? null, json.depth_image_path ?? null],
    references: [others, paths(json.redux_image_paths)],
  });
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
