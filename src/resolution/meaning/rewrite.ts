import type { Query } from '../parse/query.js';
import type { Word } from '../parse/word.js';
import { WEIGHT } from '../text/weights.js';
import type { Near } from './nearest.js';

/** The query with the words of what it means in place of the unknown ones: "sailboat" for "ship". */
export function rewrite(query: Query, unknown: Word[], best: Near, rivals: Near[]): Query {
  const [first] = unknown;
  // The known words of an event need not be in the picture that has the unknown ones.
  const gone = [...unknown, ...(query.history ? [] : best.lacking)];
  const phrases = query.phrases.map((phrase) => ({
    ...phrase,
    required: phrase.required || phrase.words.some((word) => word === first),
    words: phrase.words.flatMap((word) =>
      word === first
        ? standInsFor(word, unknown.length, best, rivals)
        : gone.includes(word)
          ? []
          : word,
    ),
  }));
  return {
    ...query,
    passages: [],
    phrases,
    history: query.history && { ...query.history, asWords: [] },
  };
}

function standInsFor({ gap }: Word, count: number, best: Near, rivals: Near[]): Word[] {
  return best.standIns.slice(0, count).map(({ word }, at) => {
    const synonyms = rivals.map(({ standIns, score }) => ({
      tokens: [standIns[at]?.word ?? word],
      weight: (WEIGHT.inflection * score) / best.score,
    }));
    return {
      text: word,
      tokens: [word],
      gap,
      synonyms,
      classes: new Set(['open'] as const),
      role: 'content',
      attached: false,
    };
  });
}
