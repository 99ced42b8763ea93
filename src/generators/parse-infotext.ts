import type { JsonObject, JsonValue } from '../platform/text/json.js';
import { endOfJson, numberOf, jsonOf } from './json-fields.js';

/** AUTOMATIC1111's text: a prompt, a negative prompt, then one line of `Name: value` settings. */
export interface Infotext {
  prompt: string;
  fields: JsonObject;
}

const BLOCK_HEADINGS = /^[ \t]*(Negative prompt|Template|Negative [Tt]emplate):/m;
const PROMPT_LABEL = /^\s*(?:positive[ _]prompt|positive|prompt):/i;
export const NEGATIVE_LABEL = /^[ \t]*negative[ _]prompt:/im;
const SETTINGS_START = /^[ \t]*[A-Z][\w ]{0,30}: /;
const CORE_SETTINGS = /(?:^\s*|, ?)(?:Steps: \d|Seed: -?\d|CFG [Ss]cale: \d|Size: \d|Sampler: )/g;
const ONLY_SETTINGS = /^\s*(?:Steps: |[A-Z][\w ]{0,30}: .*, Steps: )/;
const NAME = /\s?([\p{L}\w][\p{L}\w ./()+'-]{0,79}):(?: |$)/uy;
const LOST_BREAK = /(?<=\S) (?=Negative prompt: |Steps: \d+, (?:Sampler|CFG scale|Size): )/g;
const TEXT_SETTINGS = /hash|version|prompt|template|model$/i;

export function parseInfotext(text: string): Infotext | undefined {
  const lines = withLineBreaks(text).split('\n');
  const last = lines.findLastIndex(isSettingsLine);
  const settings = lines[last];
  if (settings === undefined) return undefined;

  const stated = parseSettingsLine(settings.trim());
  const blocks = lines.slice(0, last).join('\n');
  const { prompt, fields } = splitBlocks(
    'Version' in stated ? blocks : blocks.replace(NEGATIVE_LABEL, 'Negative prompt:'),
  );
  return {
    // AUTOMATIC1111 and its forks write a version and never a "Prompt:" label. In their files, such
    // a label was typed by the user and is kept.
    prompt: 'Version' in stated ? prompt : prompt.replace(PROMPT_LABEL, ''),
    fields: {
      // Dynamic Prompts puts its templates after the settings, and SD.Next before them.
      ...splitBlocks(lines.slice(last + 1).join('\n')).fields,
      // The format leaves an empty negative prompt out.
      'Negative prompt': '',
      ...fields,
      ...stated,
    },
  };
}

/** Restores the line breaks that some sites and tag editors turn into spaces. */
function withLineBreaks(text: string): string {
  const isFlattened = !text.trim().includes('\n') && !/^\s*(?:\[\s*)?\{\s*["']/.test(text);
  return isFlattened && !ONLY_SETTINGS.test(text) ? text.replace(LOST_BREAK, '\n') : text;
}

/** Splits the prompt from the headed blocks that follow it. */
export function splitBlocks(text: string, { hasTemplates = true } = {}): Infotext {
  // A prompt may have a "Template:" line of its own; a real one follows the negative prompt.
  const negative = text.search(/^[ \t]*Negative prompt:/m);
  const start = negative !== -1 ? negative : hasTemplates ? 0 : text.length;
  const [rest = '', ...blocks] = text.slice(start).split(BLOCK_HEADINGS);
  const prompt = text.slice(0, start) + rest;
  const fields: JsonObject = {};
  for (let at = 0; at < blocks.length; at += 2) {
    fields[String(blocks[at])] = String(blocks[at + 1]).trim();
  }
  return { prompt, fields };
}

function isSettingsLine(line: string): boolean {
  if (!SETTINGS_START.test(line) || BLOCK_HEADINGS.test(line)) return false;
  return (
    /^Steps: \d+(?:, \w[\w ]*: |\s*$)/.test(line) || (line.match(CORE_SETTINGS)?.length ?? 0) > 1
  );
}

export function parseSettingsLine(line: string): JsonObject {
  const fields = new Map<string, JsonValue>();
  for (let at = 0; at < line.length;) {
    const name = nameAt(line, at);
    const start = name ? NAME.lastIndex : at;
    const end = endOfValue(line, start);
    if (name && !fields.has(name))
      fields.set(name, parseSettingValue(name, line.slice(start, end).trim()));
    at = end + 1;
  }
  return Object.fromEntries(fields);
}

function nameAt(line: string, at: number): string | undefined {
  NAME.lastIndex = at;
  return NAME.exec(line)?.[1];
}

/** A value ends at a comma that is outside its quotes or bare JSON and has a name after it. */
function endOfValue(line: string, start: number): number {
  let at = /["[{]/.test(line.charAt(start)) ? endOfJson(line, start) : start;
  for (at = line.indexOf(',', at); at !== -1; at = line.indexOf(',', at + 1)) {
    if (at === line.length - 1 || nameAt(line, at + 1)) return at;
  }
  return line.length;
}

export function parseSettingValue(name: string, value: string): JsonValue {
  if (/^["[{]/.test(value)) return jsonOf(value) ?? value;
  const isNumber = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(value) && !TEXT_SETTINGS.test(name);
  return (isNumber ? numberOf(value) : undefined) ?? value;
}
