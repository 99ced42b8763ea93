import { LIMITS } from '../../platform/limits.js';
import { foldKey } from '../json-fields.js';
import { byNumber } from './input-names.js';
import { substitute } from './python-regex.js';
import type { StepBudget } from './step-budget.js';

/** A string node, as the operations see it. */
export interface TextNode {
  type: string;
  inputNames: string[];
  /** The text that reaches an input. */
  text: (name: string) => string | undefined;
  budget: StepBudget;
}

/** Text with placeholders, and the values put into them. */
interface Template {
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
const FINDS =
  /^(?:find|old|search(?:for)?|toreplace|target|regex|(?:regex)?pattern)(?:text|str(?:ing)?)?\d*$/;
const REPLACEMENTS = /^(?:replace(?:ment|with|by)?|new)(?:text|str(?:ing)?)?\d*$/;
const TEMPLATES = /^(?:f_?string|template|format(?:_string)?)$/;
const PLACEHOLDERS = /\{\{|\}\}|\{(\w+)(?:[!:][^{}]{0,20})?\}/g;
/** One character more than can be stored, so that the cut is noticed and reported. */
export const MAX_TEXT = LIMITS.promptCharacters + 1;

/** A node's numbered texts, in order. */
export function partInputs(inputNames: string[]): string[] {
  return inputNames.filter((name) => PARTS.test(name)).sort(byNumber);
}

/** The inputs that a node joins, in order; none for a node that does something else. */
export function joinedInputs({ type, inputNames, text }: TextNode): string[] {
  const matching = (pattern: RegExp): string[] => inputNames.filter((name) => pattern.test(name));
  const [prefixes, suffixes] = [matching(PREFIXES), matching(SUFFIXES)];
  const parts = partInputs(inputNames);
  const joins =
    /concat|join|combine|merge|append/i.test(type) ||
    text('action') === 'append' ||
    (parts.length > 0 && prefixes.length + suffixes.length > 0) ||
    // A node with a delimiter and only one text splits that text instead.
    (matching(DELIMITERS).length > 0 && (parts.length > 1 || /\d$/.test(parts[0] ?? '')));
  return joins ? [...prefixes, ...parts, ...suffixes] : [];
}

/** The list whose texts a node joins, if that is what it does. */
export function joinedList({ inputNames }: TextNode): string | undefined {
  const hasDelimiter = inputNames.some((name) => DELIMITERS.test(name));
  return hasDelimiter ? inputNames.find((name) => LISTS.test(name)) : undefined;
}

export function joinParts(node: TextNode, parts: string[]): string {
  const { type, inputNames, text } = node;
  const input = inputNames.find((name) => DELIMITERS.test(name));
  const written = (input && text(input)) ?? (text('tidy_tags') === 'yes' ? ', ' : '');
  // ComfyUI's own node takes the delimiter as it is, and keeps it beside an empty part.
  const isCore = type === 'StringConcatenate';
  const delimiter = (isCore ? undefined : DELIMITER_NAMES.get(written)) ?? written;
  const cleaned = text('clean_whitespace') === 'true' ? parts.map((part) => part.trim()) : parts;
  const joined = (isCore ? cleaned : cleaned.filter(Boolean)).reduce(
    (all, part, position) =>
      all.length >= MAX_TEXT ? all : all + (position > 0 ? delimiter : '') + part,
    '',
  );
  return tidied(node, joined);
}

/** The output of a node that formats or replaces text, if it can be worked out for certain. */
export function evaluateTemplate(node: TextNode): Template | undefined {
  const replaces = /replace/i.test(node.type) || node.text('action') === 'replace';
  return replaces ? evaluateReplace(node) : evaluateFormat(node);
}

function evaluateReplace(node: TextNode): Template | undefined {
  const { type, text: input, budget } = node;
  const [subject, pairs] = replaceInputs(node);
  const text = subject && input(subject);
  if (text === undefined || pairs.length === 0) return undefined;
  const takesPatterns =
    /regex|^Text Find and Replace$/i.test(type) || input('use_regex') === 'true';
  const ignoresCase = input('case_insensitive') === 'true' || input('case_sensitive') === 'false';
  const result: Template = { text, substitutions: [], filled: text };
  for (const [findName, replacementName] of pairs) {
    const written = input(findName);
    if (!written) continue;
    const slashed = input('action') === 'replace' ? /^\/(.+)\/$/s.exec(written)?.[1] : undefined;
    const find = slashed ?? written;
    const replacement = (replacementName && input(replacementName)) ?? '';
    const isPattern = takesPatterns || slashed !== undefined || /regex/i.test(findName);
    if (isPattern) {
      const [multiline, dotAll] = [input('multiline') === 'true', input('dotall') === 'true'];
      const flags = `${ignoresCase ? 'i' : ''}${multiline ? 'm' : ''}${dotAll ? 's' : ''}`;
      const count = Number(input('count')) || 0;
      const substitution = { pattern: find, replacement, flags, count };
      const filled = substitute(result.filled, substitution, budget);
      if (filled === undefined) return undefined;
      if (filled !== result.filled) result.substitutions.push(replacement);
      result.filled = filled.slice(0, MAX_TEXT);
      continue;
    }
    const most = Math.ceil(MAX_TEXT / Math.max(replacement.length, 1)) + 2;
    const separator = ignoresCase && find.length < 200 ? anyCase(find) : find;
    const pieces = result.filled.split(separator, most);
    if (pieces.length > 1) result.substitutions.push(replacement);
    result.filled = pieces.join(replacement).slice(0, MAX_TEXT);
  }
  return { ...result, filled: tidied(node, result.filled) };
}

/**
 * The input that holds the text, and the pairs of inputs that say what to find and its replacement.
 */
function replaceInputs({ inputNames }: TextNode): [string | undefined, [string, string?][]] {
  const matching = (pattern: RegExp): string[] =>
    inputNames.filter((name) => pattern.test(foldKey(name)));
  const finds = matching(FINDS).slice(0, 20);
  const [text, find, replacement] = partInputs(inputNames);
  // Inputs that are only numbered come in the order text, find, replacement.
  if (finds.length === 0) return [text, find === undefined ? [] : [[find, replacement]]];
  const numberOf = (name: string): string | undefined => /\d{1,4}$/.exec(name)?.[0];
  const replacements = matching(REPLACEMENTS);
  return [
    matching(/^(?:text|string|prompt|(?:input|source|original)\w*)$/)[0] ?? text,
    finds.map((name) => [name, replacements.find((other) => numberOf(other) === numberOf(name))]),
  ];
}

function anyCase(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&'), 'i');
}

/** What String Function does to its result when it is told to tidy tags. */
function tidied({ text: input }: TextNode, text: string): string {
  if (input('tidy_tags') !== 'yes') return text;
  return text
    .replace(/\s{2,}/g, ' ')
    .replaceAll(' ,', ',')
    .replace(/,{2,}/g, ',')
    .trim();
}

/** Python's `format`, where `{a}` stands for the input `a` or `values.a`. */
function evaluateFormat({ inputNames, text: input }: TextNode): Template | undefined {
  const subject = inputNames.find((name) => TEMPLATES.test(name));
  const text = subject && input(subject);
  if (text === undefined) return undefined;
  const placeholders = new Map(
    inputNames.map((name) => [name.slice(name.lastIndexOf('.') + 1), name]),
  );
  const substitutions = new Map<string, string>();
  let room = MAX_TEXT;
  const filled = text.replace(PLACEHOLDERS, (match, placeholder?: string) => {
    if (placeholder === undefined) return match.charAt(0);
    const name = placeholders.get(placeholder);
    if (name === undefined || room < 0) return match;
    const substitution = substitutions.get(name) ?? input(name) ?? '';
    substitutions.set(name, substitution);
    room -= substitution.length;
    return substitution;
  });
  // A "template" without placeholders is the name of a preset.
  if (substitutions.size === 0 && subject !== 'f_string') return undefined;
  return { text, substitutions: [...substitutions.values()], filled };
}
