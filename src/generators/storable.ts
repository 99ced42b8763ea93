import { formatBytes, LIMITS } from '../platform/limits.js';
import { hideSecrets, withoutSecrets } from '../platform/secrets/secrets.js';
import {
  isJsonObject,
  isUnsafeNumber,
  type JsonObject,
  type JsonValue,
} from '../platform/text/json.js';
import { baseName } from './base-name.js';
import { foldKey } from './json-fields.js';
import type { NamedInput } from './provenance.js';

const PRIVATE_KEYS =
  /^(?:user(?:name|id)?|author|createdby|email|account(?:id)?|proto|constructor)$/;
/**
 * These differ between the files of a batch. A batch is recognised by equal parameters, so they are
 * left out.
 */
const PER_FILE_KEYS =
  /^(?:id|(?:job|request|task|session)id|index|batch(?:pos|index)|date|time|(?:job)?timestamp|created(?:at|date)?|(?:generation|prep)time(?:seconds)?|timetaken|timings?|elapsed|filename|output(?:path|file)?|all(?:sub)?seeds|infotexts)$/;

const HOME_FOLDER =
  /(?<![\w.-])(?:(?:[a-z]:|\/mnt\/[a-z]|\/var)?[\\/]{1,2}(?:home|Users)[\\/]{1,2}[^\\/"\n,]+|\/root(?=\/))/gi;
const ABSOLUTE_PATH = /^(?:[a-z]:[\\/]|~[\\/]|\\\\|\/[\w.-]+\/)[^\n,]*$/i;
const URLS = /\b(https?:\/\/)(?:[^\s/@]*@)?([^\s?#"']*)[^\s"']*/gi;

/** Text that can be stored and shown. */
export function storableText(text: string, what: string, warnings: Set<string>): string {
  const whole = withinLimits(text, what, warnings);
  const shown = hideSecrets(whole);
  if (shown !== whole) warnings.add(`${what} holds what looks like a key, which was hidden.`);
  return shown;
}

/** Text that Postgres accepts, within the limit of a prompt. */
function withinLimits(text: string, what: string, warnings: Set<string>): string {
  const clean = text.replaceAll('\0', '').toWellFormed();
  if (clean.length <= LIMITS.promptCharacters) return clean;
  warnings.add(`${what} was cut to ${LIMITS.promptCharacters} characters.`);
  return clean.slice(0, LIMITS.promptCharacters).replace(/\p{Surrogate}$/u, '');
}

/** Parameters that can be stored and shown: within the limits, with nothing private in them. */
export function storableParameters(parameters: JsonObject, warnings: Set<string>): JsonObject {
  const settings = Object.entries(parameters).filter(([key]) => !PER_FILE_KEYS.test(foldKey(key)));
  const safe = withoutSecrets(Object.fromEntries(storableEntries(settings, 1, warnings)));
  const entries = Object.entries(safe);

  // Smallest first, so that one huge value costs only itself.
  const sized = entries.map((entry) => [entry, Buffer.byteLength(JSON.stringify(entry))] as const);
  const dropped = new Set<Entry>();
  let total = 0;
  for (const [entry, bytes] of sized.sort((one, other) => one[1] - other[1])) {
    total += bytes;
    if (total > LIMITS.parametersBytes) dropped.add(entry);
  }
  const limit = formatBytes(LIMITS.parametersBytes);
  if (dropped.size > 0) warnings.add(`The largest settings were left out to fit ${limit}.`);
  return Object.fromEntries(entries.filter((entry) => !dropped.has(entry)));
}

/**
 * Removes repeated inputs and those with neither a name nor a hash. Names lose their folders, so
 * that they can match the names of imported files.
 */
export function storableInputs(inputs: readonly NamedInput[], warnings: Set<string>): NamedInput[] {
  const unique = new Map<string, NamedInput>();
  for (const { role, ...input } of inputs) {
    const fileName = storableFileName(input.fileName ?? '') || null;
    const imageHash = /^[\da-f]{64}$/i.exec(input.imageHash ?? '')?.[0].toLowerCase() ?? null;
    if (!fileName && !imageHash) continue;
    unique.set(`${role} ${imageHash ?? fileName}`, { role, fileName, imageHash });
  }
  if (unique.size > LIMITS.inputs)
    warnings.add(`Only the first ${LIMITS.inputs} input pictures were kept.`);
  return [...unique.values()].slice(0, LIMITS.inputs);
}

export function storableFileName(path: string): string {
  if (isEmbeddedFile(path)) return '';
  // ComfyUI appends which of its folders holds the file.
  const name = baseName(path.replace(URLS, '$1$2')).replace(/ \[(?:input|output|temp)\]$/, '');
  return name.replaceAll('\0', '').normalize().slice(0, 255).toWellFormed();
}

type Entry = [string, JsonValue];

function storableEntries(entries: Entry[], depth: number, warnings: Set<string>): Entry[] {
  return entries.flatMap(([key, value]): Entry[] => {
    const name = redact(withinLimits(key, "A setting's name", warnings));
    const kept = PRIVATE_KEYS.test(foldKey(name)) ? undefined : storable(value, depth, warnings);
    return kept === undefined ? [] : [[name, kept]];
  });
}

function storable(value: JsonValue, depth: number, warnings: Set<string>): JsonValue | undefined {
  if (typeof value === 'string') {
    return isEmbeddedFile(value) ? undefined : redact(withinLimits(value, 'A setting', warnings));
  }
  if (typeof value === 'number') return isUnsafeNumber(value) ? String(value) : value;
  if (typeof value === 'boolean' || value === null) return value;
  if (depth >= LIMITS.parametersDepth) {
    warnings.add(`Settings nested over ${LIMITS.parametersDepth} deep were left out.`);
    return undefined;
  }
  return isJsonObject(value)
    ? Object.fromEntries(storableEntries(Object.entries(value), depth + 1, warnings))
    : value.map((item) => storable(item, depth + 1, warnings)).filter((item) => item !== undefined);
}

function isEmbeddedFile(text: string): boolean {
  const head = text.slice(0, 256);
  const isBase64 = /^[\w+/]{256}$/.test(head) && /[A-Z]/.test(head) && /[a-z]/.test(head);
  return (
    isBase64 ||
    /^(?:iVBORw0KGgo|\/9j\/4|UklGR)/.test(head) ||
    /data:[\w/+.-]{1,40};base64,/.test(text)
  );
}

/** Takes the user out of paths, and the credentials and signature out of addresses. */
function redact(text: string): string {
  if (!/[\\/]/.test(text)) return text;
  const clean = text.replace(URLS, '$1$2').replace(HOME_FOLDER, '~');
  return ABSOLUTE_PATH.test(clean) ? (clean.split(/[\\/]/).findLast(Boolean) ?? '') : clean;
}
