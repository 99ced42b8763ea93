import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import UFuzzy from '@leeoniya/ufuzzy';
import Fuse from 'fuse.js';
import MiniSearch from 'minisearch';
import { isFunctionWord } from '../src/resolution/languages/lexicon.js';
import { similarity } from '../src/resolution/meaning/similarity.js';
import { fold } from '../src/resolution/text/tokens.js';

/** Given a session's prompts, a function from a reference to the index chosen, if any. */
export type Resolver = (
  prompts: string[],
) => Promise<(reference: string) => Promise<number | undefined> | number | undefined>;

/** A peer under several settings. The evaluation reports the one that does best. */
export type Peer = Record<string, Resolver>;

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
const wordsByText = new Map<string, string[]>();

/** Every peer gets Pentimento's folding, and Chinese and Japanese cut into words. */
function wordsOf(text: string): string[] {
  const words =
    wordsByText.get(text) ??
    [...segmenter.segment(fold(text))]
      .filter((word) => word.isWordLike)
      .map((word) => word.segment);
  wordsByText.set(text, words);
  return words;
}

const spaced = (text: string): string => wordsOf(text).join(' ');

function settings<Setting>(choices: Setting[], resolverFor: (setting: Setting) => Resolver): Peer {
  return Object.fromEntries(
    choices.map((setting) => [JSON.stringify(setting), resolverFor(setting)]),
  );
}

function miniSearch(prepare: (reference: string) => string): Peer {
  const choices = (['AND', 'OR'] as const).flatMap((combineWith) =>
    [0.2, 0.3, 0.4].flatMap((fuzzy) =>
      [true, false].map((prefix) => ({ combineWith, fuzzy, prefix })),
    ),
  );
  return settings(choices, (searchOptions) => async (prompts) => {
    const index = new MiniSearch({ fields: ['prompt'], tokenize: wordsOf, searchOptions });
    index.addAll(prompts.map((prompt, id) => ({ id, prompt })));
    return (reference) => index.search(prepare(reference))[0]?.id;
  });
}

function withoutFiller(reference: string): string {
  return wordsOf(reference)
    .filter((word) => !isFunctionWord(word))
    .join(' ');
}

function fuse(): Peer {
  const choices = (['all', 'any'] as const).flatMap((tokenMatch) =>
    [0.2, 0.3, 0.4].map((threshold) => ({ tokenMatch, threshold })),
  );
  return settings(choices, (options) => async (prompts) => {
    const index = new Fuse(prompts.map(fold), {
      ...options,
      useTokenSearch: true,
      ignoreLocation: true,
      tokenize: wordsOf,
    });
    return (reference) => index.search(fold(reference))[0]?.refIndex;
  });
}

function uFuzzy(): Peer {
  const unicode = {
    unicode: true,
    interSplit: "[^\\p{L}\\d']+",
    intraSplit: '\\p{Ll}\\p{Lu}',
    interBound: '[^\\p{L}\\d]',
    intraBound: '\\p{L}\\d|\\d\\p{L}|\\p{Ll}\\p{Lu}',
    intraChars: "[\\p{L}\\d']",
    intraContr: "'\\p{L}{1,2}\\b",
  };
  const choices = [0, 1].flatMap((intraMode) =>
    [0, 1].map((interLft) => ({ intraMode, interLft })),
  );
  const mostTermsReordered = 4;
  return settings(choices, (options) => async (prompts) => {
    const matcher = new UFuzzy({ ...unicode, ...options });
    const haystack = prompts.map(spaced);
    return (reference) => {
      const [, info, order] = matcher.search(haystack, spaced(reference), mostTermsReordered);
      return order?.length ? info.idx[order[0]] : undefined;
    };
  });
}

function trigrams(database: PGlite): Peer {
  const choices = ['word_similarity', 'strict_word_similarity'].flatMap((measure) =>
    [0.2, 0.3, 0.4].map((threshold) => ({ measure, threshold })),
  );
  return settings(choices, ({ measure, threshold }) => async (prompts) => {
    const texts = prompts.map(spaced);
    return async (reference) => {
      const { rows } = await database.query<{ index: number }>(
        `SELECT position::int - 1 AS index
         FROM unnest($1::text[]) WITH ORDINALITY AS prompts (prompt, position), ${measure}($2, prompt) AS score
         WHERE score >= $3 ORDER BY score DESC, position DESC LIMIT 1`,
        [texts, spaced(reference), threshold],
      );
      return rows[0]?.index;
    };
  });
}

/** The prompt whose vector is nearest to the reference's, by Pentimento's model, if it is near enough. */
export function nearestVector(embedder): Peer {
  const known = new Map<string, Promise<Float32Array[]>>();
  const vectorOf = async (text: string): Promise<Float32Array> =>
    (await (known.get(text) ?? known.set(text, embedder.embed([text])).get(text)))[0];
  return settings([0, 0.1, 0.2, 0.3, 0.4], (least) => async (prompts) => {
    const vectors = await Promise.all(prompts.map(vectorOf));
    return async (reference) => {
      const asked = await vectorOf(reference);
      const scores = vectors.map((vector) => similarity(asked, vector));
      const best = Math.max(...scores);
      return best < least ? undefined : scores.lastIndexOf(best);
    };
  });
}

/** Passes the peers to `use`, and closes them afterwards. */
export async function withPeers<Result>(
  use: (peers: Record<string, Peer>) => Promise<Result>,
): Promise<Result> {
  const database = await PGlite.create({ extensions: { pg_trgm } });
  try {
    await database.exec('CREATE EXTENSION pg_trgm');
    return await use({
      MiniSearch: miniSearch((reference) => reference),
      'MiniSearch, no filler': miniSearch(withoutFiller),
      Fuse: fuse(),
      uFuzzy: uFuzzy(),
      pg_trgm: trigrams(database),
    });
  } finally {
    await database.close();
  }
}
