const LEAD = 24;

/** `RegExp.escape` is too new for the browsers that the page supports. */
const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/**
 * A prompt from shortly before the first searched word, as plain and matched text in turn.
 * What the service matched as a typo is not found here, and then the prompt is given from its start.
 */
export function excerpt(prompt: string, q: string): string[] {
  const terms = Array.from(words.segment(q))
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => escapePattern(segment))
    .sort((a, b) => b.length - a.length);
  if (terms.length === 0) return [prompt];
  // Short words such as "a" are marked only where they stand alone.
  const forms = terms.map((term) => (/^\w\w?$/.test(term) ? `\\b${term}\\b` : term));
  const [first = '', ...rest] = prompt.split(new RegExp(`(${forms.join('|')})`, 'iu'));
  const characters = Array.from(first);
  if (rest.length === 0 || characters.length <= 2 * LEAD) return [first, ...rest];
  return [
    `…${characters
      .slice(-LEAD)
      .join('')
      .replace(/^\S*\s+/, '')}`,
    ...rest,
  ];
}
