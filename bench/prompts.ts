import { range } from './figures.js';

/** Numbers from 0 to 1, the same for the same seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  next();
  return next;
}

export const pick = (items, random) => items[Math.floor(random() * items.length)];

/** Stands in for a file of prompts: made-up words, as unevenly common as real ones. */
export function inventedPrompts() {
  const random = randomFrom(1);
  const syllable = () => pick('bdfgklmnprstvz', random) + pick('aeiou', random);
  const words = range(12_000).map(() =>
    range(2 + Math.floor(random() * 3))
      .map(syllable)
      .join(''),
  );
  const word = () => words[Math.floor(words.length ** random()) - 1];
  const phrase = () =>
    range(1 + Math.floor(random() * 4))
      .map(word)
      .join(' ');
  return range(10_000).map(() =>
    range(3 + Math.floor(random() * 8))
      .map(phrase)
      .join(', '),
  );
}

/** The prompt at a position of an endless series: each round of the file gains a borrowed phrase. */
export function promptAt(prompts, position) {
  const prompt = prompts[position % prompts.length];
  if (position < prompts.length) return prompt;
  const random = randomFrom(position);
  return `${prompt}, ${pick(pick(prompts, random).split(','), random).trim()}`;
}

/** Distinct references in equal shares: a word, a phrase, chat, a typo, a common word and a miss. */
export function references(prompts, count, seed) {
  const random = randomFrom(seed);
  const wordsOf = (prompt) => prompt.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const uses = new Map();
  for (const word of prompts.flatMap(wordsOf)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const common = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a)).slice(0, 200);

  const run = (length) => {
    const words = wordsOf(pick(prompts, random));
    const start = Math.floor(random() * Math.max(1, words.length - length + 1));
    return words.slice(start, start + length).join(' ');
  };
  const kinds = [
    () => run(1),
    () => run(2 + Math.floor(random() * 2)),
    () => `the one with the ${run(2)}`,
    () => run(1).replace(/^(..)(.)(.)/u, '$1$3$2'),
    () => pick(common, random),
    () =>
      range(8)
        .map(() => pick('aeioubcdjqxzw', random))
        .join(''),
  ];
  const chosen = new Set();
  for (let tries = 0; chosen.size < count && tries < count * 100; tries++) {
    const reference = kinds[tries % kinds.length]();
    if (reference.length >= 4) chosen.add(reference);
  }
  return [...chosen];
}
