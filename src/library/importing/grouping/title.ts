import { joinWords, type Word } from './prompt-words.js';
import type { Profile } from './profile.js';
import type { Group } from './timeline.js';

const MAX_WORDS = 6;
const MAX_CHARACTERS = 60;
const MAX_PROMPTS = 50;
/** A word this much lighter than the heaviest of its phrase is boilerplate. */
const BOILERPLATE_SHARE = 0.3;

/** The phrase of a work's prompts that best tells it from the other works. */
export function titleOf(entries: Group, { terms }: Profile): string {
  const opening = entries.find((entry) => entry.prompt.terms.size > 0);
  const described = entries.filter((entry) => entry.isDescription || entry === opening);
  const prompts = new Set(described.map(({ prompt }) => prompt.phrases));
  const weightOf = ({ term }: Word): number => terms.get(term) ?? 0;

  let best = { words: [] as Word[], weight: 0 };
  for (const phrase of [...prompts].slice(0, MAX_PROMPTS).flat()) {
    const words = trim(phrase, weightOf);
    // Squaring favours the words that recur across the work, and dividing by the root offsets
    // length.
    const weights = words.filter(({ kind }) => kind !== 'function').map(weightOf);
    const weight = weights.reduce((sum, one) => sum + one ** 2, 0) / Math.sqrt(weights.length);
    if (weight > best.weight) best = { words, weight };
  }
  return joinWords(best.words).slice(0, MAX_CHARACTERS).toWellFormed();
}

/** "A cinematic photo of an old lighthouse on a cliff at" gives "old lighthouse on a cliff". */
function trim(phrase: readonly Word[], weightOf: (word: Word) => number): Word[] {
  const least = BOILERPLATE_SHARE * Math.max(...phrase.map(weightOf));
  const start = phrase.findIndex((word) => word.kind !== 'function' && weightOf(word) >= least);
  const words = phrase.slice(start, start + MAX_WORDS + 1);
  // A phrase that is too long is cut before a function word, so that no noun loses its adjective.
  const cut =
    words.length > MAX_WORDS ? words.findLastIndex(({ kind }) => kind === 'function') : -1;
  const kept = words.slice(0, cut > 1 ? cut : MAX_WORDS);
  // "A cat holding" has lost its object to the cut.
  const isCutAtObject = cut > 2 && /^(an?|the)$/i.test(words[cut]?.text ?? '');
  if (isCutAtObject && kept.at(-1)?.text.endsWith('ing')) kept.pop();
  return kept.slice(0, kept.findLastIndex(({ kind }) => kind !== 'function') + 1);
}
