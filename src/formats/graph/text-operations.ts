import type { JsonObject } from '../../common/json.js';
import { LIMITS } from '../../common/limits.js';
import { objectOf, objectsOf, textOf } from '../json-fields.js';
import { byNumber } from './input-names.js';

/** A string node, as the operations see it. */
export interface TextNode {
  type: string;
  inputNames: string[];
  /** The text that reaches an input. */
  text: (name: string) => string | undefined;
}

/** Text with placeholders, and the values put into them. */
export interface Template {
  text: string;
  substitutions: string[];
  filled: string;
}

const PARTS =
  /^(?:\w+\.)?(?:(?:string|text|prompt|part|str|input|any|value|trigger_words)[_ ]?(?:[a-z]|\d+)?|string_(?:left|right)|[a-h])$/i;
const LISTS = /list$|^(?:texts|strings)$/i;
const PREFIXES = /^(?:prefix|prepend|before)(?:_(?:text|string|prompt))?$/i;
const SUFFIXES = /^(?:suffix|postfix|append|after)(?:_(?:text|string|prompt))?$/i;
const DELIMITERS = /^(?:delim\w*|sep[ae]rator|sep|join_?(?:with|str\w*))$/i;
const DELIMITER_NAMES = new Map(
  Object.entries({ '\\n': '\n', newline: '\n', space: ' ', comma: ', ', none: '' }),
);
const PATTERN_SYNTAX = /[\\^$.|?*+()[\]]|\{[\d,]/;
/** One character more than can be stored, so that the cut is noticed and reported. */
export const MAX_TEXT = LIMITS.promptCharacters + 1;

/** A node's numbered texts, in order. */
export function partInputs(inputNames: string[]): string[] {
  return inputNames.filter((name) => PARTS.test(name)).sort(byNumber);
}

/** The inputs that a node joins, in order; none for a node that does something else. */
export function joinedInputs({ type, inputNames, text }: TextNode): string[] {
  const matching = (pattern: RegExp): string[] => inputNames.filter((name) => pattern.test(name));
  const [prefixes, parts, suffixes] = [
    matching(PREFIXES),
    partInputs(inputNames),
    matching(SUFFIXES),
  ];
  const joins =
    /concat|join|combine|merge|append/i.test(type) ||
    text('action') === 'append' ||
    (parts.length > 0 && prefixes.length + suffixes.length > 0) ||
    // With one text, a delimiter is where it is split.
    (matching(DELIMITERS).length > 0 && (parts.length > 1 || /\d$/.test(parts[0] ?? '')));
  return joins ? [...prefixes, ...parts, ...suffixes] : [];
}

/** The list whose texts a node joins, if that is what it does. */
export function joinedList({ inputNames }: TextNode): string | undefined {
  const hasDelimiter = inputNames.some((name) => DELIMITERS.test(name));
  return hasDelimiter ? inputNames.find((name) => LISTS.test(name)) : undefined;
}

export function joinParts({ type, inputNames, text }: TextNode, parts: string[]): string {
  const input = inputNames.find((name) => DELIMITERS.test(name));
  const written = (input && text(input)) ?? (text('tidy_tags') === 'yes' ? ', ' : '');
  // ComfyUI's own node takes the delimiter as it is, and keeps it beside an empty part.
  const isCore = type === 'StringConcatenate';
  const delimiter = (isCore ? undefined : DELIMITER_NAMES.get(written)) ?? written;
  const cleaned = text('clean_whitespace') === 'true' ? parts.map((part) => part.trim()) : parts;
  return (isCore ? cleaned : cleaned.filter(Boolean)).reduce(
    (all, part, position) =>
      all.length >= MAX_TEXT ? all : all + (position > 0 ? delimiter : '') + part,
    '',
  );
}

/** The phrases that are switched on in a node that lists some, such as a LoRA's trigger words. */
export function toggledPhrases(inputs: JsonObject): string | undefined {
  const list = Object.entries(inputs)
    .map(([name, value]) => ({ name, entries: objectsOf(objectOf(value)?.__value__ ?? value) }))
    .find(({ name, entries: [first] }) =>
      first ? 'text' in first && 'active' in first : name === 'toggle_trigger_words',
    );
  return list?.entries
    .flatMap(({ text, active }) => (active === true ? (textOf(text) ?? []) : []))
    .join(', ');
}

/** What a node that formats or replaces puts out; nothing for another, or where that is not certain. */
export function evaluateTemplate(node: TextNode): Template | undefined {
  return /replace/i.test(node.type) ? evaluateReplace(node) : evaluateFormat(node);
}

function evaluateReplace({ type, inputNames, text: input }: TextNode): Template | undefined {
  const subject = inputNames.find((name) => /^(?:text|string|prompt|input\w*)$/i.test(name));
  const text = subject && input(subject);
  const finds = inputNames.filter((name) =>
    /^(?:find|old|search|(?:regex_)?pattern)_?\d*$/.test(name),
  );
  if (text === undefined || finds.length === 0) return undefined;
  const takesPatterns =
    /regex|^Text Find and Replace$/i.test(type) || input('use_regex') === 'true';
  const result: Template = { text, substitutions: [], filled: text };
  for (const name of finds.slice(0, 20)) {
    const find = input(name);
    if (!find) continue;
    const pair = /_?\d*$/.exec(name)?.[0] ?? '';
    const replacement =
      input(`replace${pair}`) ?? input(`new${pair}`) ?? input(`replacement${pair}`) ?? '';
    // These are Python's regular expressions, which a file must not get to run here.
    if (takesPatterns && (PATTERN_SYNTAX.test(find) || replacement.includes('\\')))
      return undefined;
    const most = Math.ceil(MAX_TEXT / Math.max(replacement.length, 1)) + 2;
    if (result.filled.includes(find)) result.substitutions.push(replacement);
    result.filled = result.filled.split(find, most).join(replacement).slice(0, MAX_TEXT);
  }
  return result;
}

/** Python's `format`, where `{a}` stands for the input `a` or `values.a`. */
function evaluateFormat({ inputNames, text: input }: TextNode): Template | undefined {
  const subject = inputNames.find((name) =>
    /^(?:f_?string|template|format(?:_string)?)$/.test(name),
  );
  const text = subject && input(subject);
  if (text === undefined) return undefined;
  const placeholders = new Map(
    inputNames.map((name) => [name.slice(name.lastIndexOf('.') + 1), name]),
  );
  const substitutions = new Map<string, string>();
  let room = MAX_TEXT;
  const filled = text.replace(
    /\{\{|\}\}|\{(\w+)(?:[!:][^{}]{0,20})?\}/g,
    (match, placeholder?: string) => {
      if (placeholder === undefined) return match.charAt(0);
      const name = placeholders.get(placeholder);
      if (name === undefined || room < 0) return match;
      const substitution = substitutions.get(name) ?? input(name) ?? '';
      substitutions.set(name, substitution);
      room -= substitution.length;
      return substitution;
    },
  );
  // A "template" without placeholders is the name of a preset.
  if (substitutions.size === 0 && subject !== 'f_string') return undefined;
  return { text, substitutions: [...substitutions.values()], filled };
}
