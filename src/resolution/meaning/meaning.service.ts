import { Injectable } from '@nestjs/common';
import { DEFAULT_MODEL, Settings } from '../../platform/config/settings.js';
import type { Query } from '../parse/query.js';
import { is } from '../parse/word.js';
import { notedIn } from '../plan/notes.js';
import { vocabularyOf } from '../plan/vocabulary.js';
import type { Scope } from '../rank/scope.js';
import { isEnglish } from '../text/dictionary.js';
import { isPortugueseWord } from '../text/inflections.js';
import { Embedder } from './embedder.service.js';
import { findNearest, type Near } from './nearest.js';
import { rewrite } from './rewrite.js';
import { type Sought, soughtIn } from './sought.js';
import { Vectors } from './vectors.service.js';

/** What a query's unknown words, `said`, are near. */
export interface Meant {
  /** The nearest first, however far. */
  nearest: Near[];
  /** Set if the first is near enough: the query with the words that were found in place of those. */
  query?: Query;
  said: string;
}

/**
 * The least score of a match. One word is often near another by chance, and so is the one detail
 * that a picture lacks; several words at once seldom are, nor are the few pictures that pass a filter.
 */
const NEAR_ENOUGH = { word: 0.45, words: 0.3, filtered: 0.25 };
/** Chance comes closer among more words: by so much for each tenfold past a usual session's. */
const CHANCE = { words: 200, tenfold: 0.05 };
/** In a reference, what is this little further than the nearest is meant as well. */
const AS_NEAR = 0.03;
/** A reference wants only the nearest, and may wait for vectors. A search often has hits already. */
const EFFORT = {
  reference: { allowance: 2000, reach: 0.07 },
  search: { allowance: 300, reach: 1 },
};
const MAX_NOTES = 50;

/**
 * Puts a query into the words of the prompts, by their meaning. The query is then answered like any
 * other, so meaning goes with every filter, order and event.
 */
@Injectable()
export class MeaningService {
  constructor(
    private readonly embedder: Embedder,
    private readonly vectors: Vectors,
    private readonly settings: Settings,
  ) {}

  /** Why meaning cannot be tried, if it cannot. */
  async problem(): Promise<string | undefined> {
    return (await this.embedder.status()).problem;
  }

  /** A reference means the nearest picture or note. A search lists every picture that is near. */
  async translate(
    query: Query,
    scope: Scope,
    purpose: 'reference' | 'search',
  ): Promise<Meant | undefined> {
    if (query.quoted ?? (await this.problem())) return undefined;
    const isSearch = purpose === 'search';
    let nearestMiss: Meant | undefined;
    for (const all of soughtIn(query, await vocabularyOf(query, scope), isSearch)) {
      const sought = {
        ...all,
        unknown: all.unknown.filter((word) => this.understands(word.text, is(word, 'english'))),
      };
      if (2 * sought.unknown.length < all.unknown.length) continue;
      const among = await scope.where(sought.filters);
      const noted = isSearch || query.history ? [] : await notedIn(among, MAX_NOTES);
      const field = { scope: among, noted, ...EFFORT[purpose] };
      const found = await findNearest(sought, field, this.vectors);
      const nearest = found.filter(({ standIns }) => this.understands(standIns[0]?.word ?? ''));
      const least = leastScore(sought, nearest[0], (await scope.corpus.vocabulary()).length);
      const floor = Math.max(least, isSearch ? 0 : (nearest[0]?.score ?? 0) - AS_NEAR);
      const [best, ...rivals] = nearest.filter(({ score }) => score >= floor);
      const said = sought.unknown.map(({ text }) => text).join(' ');
      if (best) return { nearest, said, query: rewrite(query, all.unknown, best, rivals) };
      nearestMiss ??= { nearest, said };
    }
    return nearestMiss;
  }

  /** The default model knows only English, and finds chance likenesses in anything else. */
  private understands(text: string, isInEnglish = true): boolean {
    if (this.settings.model !== DEFAULT_MODEL) return true;
    return (
      isInEnglish && /^[a-z]{3,24}$/.test(text) && (isEnglish(text) || !isPortugueseWord(text))
    );
  }
}

/** The sentence that ends `understood`. */
export const explainMeaning = ({ said, nearest }: Meant): string =>
  ` Took '${said}' to mean '${nearest[0]?.phrase ?? ''}'.`;

function leastScore(
  { unknown, known, filters }: Sought,
  best: Near | undefined,
  words: number,
): number {
  const areSeveral = unknown.length + known.length > 1 && best?.lacking.length === known.length;
  const least = NEAR_ENOUGH[filters.length > 0 ? 'filtered' : areSeveral ? 'words' : 'word'];
  return least + CHANCE.tenfold * Math.max(0, Math.log10(words / CHANCE.words));
}
