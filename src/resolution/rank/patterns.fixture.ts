import fc from 'fast-check';
import { parseSearch } from '../parse/parse-query.js';
import { patternOf, piecesOf } from '../text/pattern.js';

/** Every passage and word of a text, whether or not a prompt has them. */
export function patternFor(text, quoted = false) {
  const { passages, phrases, hasFillerWords } = parseSearch(quoted ? `"${text}"` : text, {
    now: new Date('2026-03-17T15:00:00Z'),
  });
  const [wanted, unwanted] = [false, true].map((is) =>
    phrases
      .filter(({ negated, words }) => negated === is && words.length > 0)
      .map(({ words }) => words),
  );
  const pattern = patternOf(wanted.flat(), unwanted, hasFillerWords);
  const wordSets = wanted.length + unwanted.length > 0 ? pattern.wordSets : [];
  return {
    ...pattern,
    wordSets,
    passages: [...passages, ...piecesOf(passages), ...pattern.passages],
  };
}

export const WORDS =
  `red dragon dragons dragonfly cat cats cathedral delicate car colored fog foggy light house
  lighthouse sunset sunstone 4k 4 k the of with a no without , - ( % ' \\ : 🦊 猫 熊猫 黑色 的 直升机
  16:9`.split(/\s+/);

export const phrase = (words, maxLength) =>
  fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength })
    .map((chosen) => chosen.join(' '));

const ASKED = [
  ...WORDS,
  ...'dragn sunst ca ed ragon cathedrl one picture shot or 没有 升'.split(' '),
];

/** A text to look for, and whether it is quoted. */
export const asked = fc.tuple(phrase(ASKED, 3), fc.boolean());

/** An iteration's prompt, and for one in five how many steps back the source of its edit is. */
export const step = fc.record({
  prompt: phrase(WORDS, 9),
  back: fc.oneof({ weight: 4, arbitrary: fc.constant(0) }, fc.constantFrom(1, 1, 2, 700)),
});

/** The first matches, read in pages as a search reads them. */
export async function inPages(scope, pattern, pageSize, most = Infinity) {
  const found = [];
  for (let wanted = pageSize; found.length < most; wanted += pageSize) {
    for await (const match of scope.bestFirst(pattern, found.at(-1))) {
      if (found.push(match) === wanted) break;
    }
    if (found.length < wanted) break;
  }
  return found;
}

export const ranksOf = (matches) =>
  matches.map(({ sessionKey, index, score }) => `${sessionKey}/${index}: ${score}`);
