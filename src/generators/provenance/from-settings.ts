import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import { foldKey, objectOf, textOf } from '../json-fields.js';
import type { InputRole, NamedInput, Operation, Provenance } from '../provenance.js';

/**
 * The role of the pictures under a key; the first match counts. `null` means that they are no
 * inputs.
 */
const ROLES: [RegExp, InputRole | null][] = [
  [/output|result|thumb|preview|^processed|^crop$/, null],
  [/mask/, 'mask'],
  [/^ref(?!in)|reference|ipadapter|redux|promptimage|imageprompt|style/, 'reference'],
  [/control|t2iadapter|depth|canny|pose/, 'control'],
  [/init|^(?:source|input|base|parent|start|edit)(?:image|img|file|path|url)|raster/, 'source'],
];
/** The settings in which generators say what kind of run it was. */
const MODE_KEYS =
  /^(?:generationmode|requesttype|operations?|workflow|process|type|mode|kind|action|task)$/;
/**
 * Text to image comes first, because such a run may also list a hires fix or a detailer's
 * inpainting.
 */
const MODES: [RegExp, Operation][] = [
  [/te?xt(?:2|to)ima?ge?|promptgenerate/, 'generate'],
  [/(?:in|out)paint|infill/, 'inpaint'],
  [/upscal|hires/, 'upscale'],
  [/edit(?!or)/, 'edit'],
  [/ima?ge?(?:2|to)ima?ge?/, 'img2img'],
];
/** Models that take an instruction whenever they are given a picture. */
const EDIT_MODELS =
  /kontext|pix2pix|(?<!cr)edit(?!ion|or)|gpt.?image|gemini|banana|omnigen|seedream/i;
/** These take the picture to edit as a reference, and a source picture for plain img2img. */
const EDITS_BY_REFERENCE = /flux.?2|klein/i;
const MAX_DEPTH = 12;
const PICTURE_ENDING =
  /\.(?:a?png|jpe?g|jfif|webp|avif|gif|bmp|tiff?|heic)(?: \[\w+\]|\?[^\s?]*)?$/i;
const MAX_PATH_CHARACTERS = 2048;

/** The pictures that settings name, each in the role that its key, or the keys above it, give. */
export function namedPictures(
  value: JsonValue | undefined,
  role?: InputRole,
  depth = 0,
): NamedInput[] {
  if (isPictureName(value)) return role ? [{ role, fileName: value, imageHash: null }] : [];
  if (depth === MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => namedPictures(item, role, depth + 1));
  if (!isJsonObject(value) || value.isEnabled === false || value.enabled === false) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (typeof inner !== 'object' && !isPictureName(inner)) return [];
    const named = ROLES.find(([pattern]) => pattern.test(foldKey(key)))?.[1];
    // A ControlNet's "input image" is a control picture.
    const own = named === 'source' ? (role ?? named) : (named ?? role);
    return named === null ? [] : namedPictures(inner, own, depth + 1);
  });
}

/** The kind of run that settings state, if they do. */
function statedOperation(settings: JsonObject): Operation | undefined {
  const stated = [settings, objectOf(settings['Civitai metadata']) ?? {}]
    .flatMap((fields) => Object.entries(fields))
    .filter(([key]) => MODE_KEYS.test(foldKey(key)))
    .map(([, value]) => textOf(value) ?? '')
    .filter((mode) => mode.length <= 100);
  const modes = foldKey(stated.join(';'));
  return MODES.find(([pattern]) => pattern.test(modes))?.[1];
}

/**
 * Keeps the operation that the reader found, unless the model and the inputs show it to be an edit.
 */
export function settingsProvenance(
  settings: JsonObject,
  inputs: NamedInput[],
  operation = statedOperation(settings) ?? impliedOperation(inputs),
): Provenance {
  const model = `${textOf(settings.model) ?? ''} ${textOf(settings.Pipeline) ?? ''}`;
  const source = inputs.find(({ role }) => role === 'source');
  const reference = inputs.find(({ role }) => role === 'reference');
  const takesReference = reference && (EDIT_MODELS.test(model) || EDITS_BY_REFERENCE.test(model));
  const isEdit =
    operation === 'img2img' ? EDIT_MODELS.test(model) : operation === 'generate' && takesReference;
  if (!isEdit && operation !== 'edit') return { operation, inputs };
  const edited = source ?? reference;
  return {
    operation: 'edit',
    inputs: inputs.map((input) => (input === edited ? { ...input, role: 'source' } : input)),
  };
}

function impliedOperation(inputs: NamedInput[]): Operation {
  const roles = new Set(inputs.map(({ role }) => role));
  if (!roles.has('source')) return 'generate';
  return roles.has('mask') ? 'inpaint' : 'img2img';
}

/** Whether a value is a picture's name, path or address. */
export function isPictureName(value: JsonValue | undefined): value is string {
  if (typeof value !== 'string' || value.length > MAX_PATH_CHARACTERS) return false;
  return !value.includes('\n') && PICTURE_ENDING.test(value);
}
