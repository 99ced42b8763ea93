import { createRequire } from 'node:module';
import type * as Re2 from 're2js';
import type { StepBudget } from './step-budget.js';

interface Substitution {
  pattern: string;
  /** With Python's `\1`, `\g<name>` and `\n`. */
  replacement: string;
  /** Of `i`, `m` and `s`. */
  flags: string;
  /** 0 replaces every match. */
  count: number;
}

const MAX_PATTERN_LENGTH = 500;
const MATCHER_STEPS_PER_STEP = 16;
const ESCAPE = /\\(?:(\d{1,2})|g<(\w+)>|([nt\\]))/g;
const ESCAPED: Record<string, string> = { n: '\n', t: '\t' };

/**
 * What Python's `re.sub` gives, or undefined where that is not certain. A file's pattern runs on
 * RE2, which cannot be made to backtrack for ever, and so has no lookarounds.
 */
export function substitute(
  text: string,
  { pattern, replacement, flags, count }: Substitution,
  budget: StepBudget,
): string | undefined {
  // To Python, "é" is a word's letter, and to RE2 it is not.
  const mayDiffer = /\\[wb]/i.test(pattern) && /(?!\p{ASCII})[\p{L}\p{N}]/u.test(text);
  if (mayDiffer || pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const { RE2JS, RE2JSException } = createRequire(import.meta.url)('re2js') as typeof Re2;
  try {
    const compiled = RE2JS.compile(flags ? `(?${flags})${pattern}` : pattern);
    const matcher = compiled.matcher(text);
    const expand = (_: string, number?: string, name?: string, letter = ''): string => {
      const group = number ?? name;
      if (group === undefined) return ESCAPED[letter] ?? letter;
      return matcher.group(/^\d/.test(group) ? Number(group) : group) ?? '';
    };
    let [result, copied] = ['', 0];
    for (let done = 0; count === 0 || done < count; done++) {
      // A search may run the whole program at each character that is left.
      budget.spend((compiled.programSize() * (text.length - copied + 1)) / MATCHER_STEPS_PER_STEP);
      if (!matcher.find()) break;
      const inserted = replacement.replace(ESCAPE, expand);
      budget.spend(inserted.length);
      result += text.slice(copied, matcher.start()) + inserted;
      copied = matcher.end();
    }
    return result + text.slice(copied);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}
