import { LISTED_CLASSES } from '../languages/language.js';
import { DERIVED_CLASSES, ROLES, type Word } from './word.js';

/** The roles of words that may describe the picture, and of all that tell something about it. */
export const DESCRIBING = 'Content|Vague|Optional';
export const TELLING = `${DESCRIBING}|Filter|Order`;

const ROLE_NAMES = new Map(ROLES.map((role) => [role, role.replace(/./, (c) => c.toUpperCase())]));
const SYMBOLS = new Map(
  [...LISTED_CLASSES, ...DERIVED_CLASSES, ...ROLE_NAMES.values()].map((name, at) => [
    name,
    String.fromCharCode(0x100 + at),
  ]),
);
/** How far `*` and `+` reach, so that the time grows only with the length of a reference. */
const MAX_REPEATS = 32;
/** The `!` of `(?!` and `(?<!` belongs to the regular expression, not to the name after it. */
const ATOM = /(?<!\?<?)!?[a-z]+(?:(?:\||&!?)[a-z]+)*|[a-z]+(?:(?:\||&!?)[a-z]+)*|\./gi;

function symbolOf(name = ''): string {
  const symbol = SYMBOLS.get(name);
  if (!symbol) throw new Error(`'${name}' is no class or role of a word.`);
  return symbol;
}

/** A word is written as `{…}`, with a character for each of its classes and for its role. */
function encode({ classes, role }: Word): string {
  let symbols = symbolOf(ROLE_NAMES.get(role));
  for (const name of classes) symbols += symbolOf(name);
  return `{${symbols}}`;
}

function compile(source = ''): string {
  const test = (names: string): string =>
    `(?${names.startsWith('!') ? '!' : '='}[^}]*[${names.match(/\w+/g)?.map(symbolOf).join('') ?? '}'}])`;
  const word = (atom: string): string => `(?:\\{${atom.split('&').map(test).join('')}[^{}]*\\})`;
  const bounded = source.replace(/[*+]/g, (sign) => `{${sign === '+' ? 1 : 0},${MAX_REPEATS}}`);
  return bounded.replace(ATOM, word).replace(/\s/g, '');
}

/**
 * A regular expression over words instead of characters. A word is named by a class, or by a role
 * with a capital: `a|b` has either, `a&!b` the one and not the other, and `.` is any word. In
 * `Speaker Auxiliary* [open] determiner`, what stands outside the brackets is only the context.
 */
export class WordPattern {
  private readonly expression: RegExp;

  constructor(source: string) {
    const [before, own, after] = source.includes('[') ? source.split(/[[\]]/) : ['', source];
    const [lookBehind, target, lookAhead] = [before, own, after].map(compile);
    // The target is tried first, since a context may span the whole sentence.
    const expression = `(?=\\{)(?=${target})(?<=${lookBehind})(?:${target})(?=${lookAhead})`;
    this.expression = new RegExp(expression, 'g');
  }

  test(words: Word[]): boolean {
    return this.findAll(words).length > 0;
  }

  /** Each run of words that fits. */
  findAll(words: Word[], encoded = encodeAll(words)): Word[][] {
    // Most patterns fit nowhere, and `search` tells that without `matchAll`'s copy of the expression.
    if (encoded.search(this.expression) === -1) return [];
    const wordAt = new Map(Array.from(encoded.matchAll(/\{/g), ({ index }, at) => [index, at]));
    return Array.from(encoded.matchAll(this.expression), ({ index, 0: { length } }) =>
      words.slice(wordAt.get(index), wordAt.get(index + length)),
    );
  }
}

const encodeAll = (words: Word[]): string => words.map(encode).join('');

/** Applies each rule in turn to the runs of words that fit it. A rule may change `words`. */
export function applyRules<Value>(
  rules: (readonly [WordPattern, Value])[],
  words: Word[],
  apply: (run: Word[], value: Value) => void,
): void {
  let encoded = encodeAll(words);
  for (const [pattern, value] of rules) {
    const runs = pattern.findAll(words, encoded);
    for (const run of runs) apply(run, value);
    if (runs.length > 0) encoded = encodeAll(words);
  }
}

export const compileRules = <Value>(rules: [string, Value][]): (readonly [WordPattern, Value])[] =>
  rules.map(([source, value]) => [new WordPattern(source), value]);
