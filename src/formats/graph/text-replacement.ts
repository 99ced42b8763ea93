import { LIMITS } from '../../common/limits.js';

/** The input that holds the text, by node type. */
const REPLACERS = new Map([
  ['StringReplace', 'string'],
  ['Text Find and Replace', 'text'],
  ['CR Text Replace', 'text'],
  ['easy promptReplace', 'prompt'],
]);
const PATTERN_SYNTAX = /[\\^$.|?*+()[\]]|\{[\d,]/;

/** What a find-and-replace node puts out; nothing for another node, or where that is not certain. */
export function replaced(
  type: string,
  input: (name: string) => string | undefined,
): string | undefined {
  const subject = REPLACERS.get(type);
  let text = subject && input(subject);
  for (const pair of ['', '1', '2', '3']) {
    const find = text === undefined ? undefined : input(`find${pair}`);
    if (!find) continue;
    const replacement = input(`replace${pair}`) ?? '';
    // This one takes Python's regular expressions, which a file must not get to run here.
    const isPattern = PATTERN_SYNTAX.test(find) || replacement.includes('\\');
    if (type === 'Text Find and Replace' && isPattern) return undefined;
    const most = Math.ceil(LIMITS.promptCharacters / Math.max(replacement.length, 1)) + 2;
    text = text
      ?.split(find, most)
      .join(replacement)
      .slice(0, LIMITS.promptCharacters + 1);
  }
  return text;
}
