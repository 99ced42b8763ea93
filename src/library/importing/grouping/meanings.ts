import type { Word } from './prompt-words.js';

/** A vector for each term that the model was asked about. */
export type Meanings = ReadonlyMap<string, Float32Array>;

/** A vector for each text, or none at all if there is no model. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

/** The default model knows English, and finds all words of another script alike. */
const LATIN_WORD = /^\p{sc=Latin}{3,30}$/u;
/** About half a minute of the model's time. The words that came last are the ones kept. */
const MAX_WORDS = 10_000;

/**
 * Words are embedded, not prompts. A folder has far fewer of them, and each can be weighed by its
 * rarity, where a prompt's vector would be mostly that of its boilerplate.
 */
export async function meaningsOf(words: Iterable<Word>, embed: Embed): Promise<Meanings> {
  const subjects = [...words].filter(
    ({ kind, text }) => kind === 'subject' && LATIN_WORD.test(text),
  );
  const spellings = new Map(
    subjects.slice(-MAX_WORDS).map(({ term, text }) => [term, text.toLowerCase()]),
  );
  const vectors = await embed([...spellings.values()]);

  // All words' vectors have a part in common, which would make any two long prompts alike.
  const mean = vectors[0]?.map(
    (_, at) => vectors.reduce((sum, vector) => sum + (vector[at] ?? 0), 0) / vectors.length,
  );
  const terms = [...spellings.keys()];
  return new Map(
    vectors.map((vector, at) => [
      terms[at] ?? '',
      vector.map((value, i) => value - (mean?.[i] ?? 0)),
    ]),
  );
}
