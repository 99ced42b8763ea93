/** Letters of any script but no capitals, so that `@Final` can be read in any case. */
const LABEL = /^[\p{Ll}\p{Lo}\p{Lm}\d-][\p{Ll}\p{Lo}\p{Lm}\p{M}\d-]{0,63}$/u;
const KEYWORDS = ['current', 'previous', 'latest', 'first'];

/** What is wrong with a label's name, as the end of a sentence about it. */
export function labelFault(name: string): string | undefined {
  if (KEYWORDS.includes(name)) return `must not be a keyword (${KEYWORDS.join(', ')})`;
  if (!LABEL.test(name)) return "must be 1 to 64 lower-case letters, digits or '-'";
  // Or two labels could look the same.
  return name === name.normalize('NFC') ? undefined : 'must be in Unicode form NFC';
}
