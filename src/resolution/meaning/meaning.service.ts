import { Injectable } from '@nestjs/common';
import { DEFAULT_MODEL, Settings } from '../../platform/config/settings.js';
import type { Query } from '../parse/query.js';
import { hasRole, is } from '../parse/word.js';
import { notedIn } from '../plan/notes.js';
import { vocabularyOf } from '../plan/vocabulary.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import type { Scope } from '../rank/scope.js';
import { isEnglish } from '../text/dictionary.js';
import { isPortugueseWord } from '../text/inflections.js';
import { Embedder } from './embedder.service.js';
import { findNearest, type Near } from './nearest.js';
import { rewrite } from './rewrite.js';
import { type Sought, soughtIn } from './sought.js';
import { Vectors } from './vectors.service.js';
import { isAdjective, isParticiple } from './wordnet.js';

/** What a query's unknown words, `said`, are near. */
export interface Meant {
  /** The nearest first, however far. */
  nearest: Near[];
  /** Set if the first is near enough: the query with the words that were found in place of those. */
  query?: Query;
  /** Where the first has those words. */
  phrase?: string;
  said: string;
  /** The query, if one of the others is meant. */
  queryFor: (near: Near) => Query;
}

/**
 * The least score of a match, on top of a share of what a word reaches by chance. Among the few
 * pictures that pass a filter, less is near by chance.
 */
const LEAD = { filtered: 0.02, description: 0.12, keywords: 0.255 };
const CHANCE_SHARE = 0.63;
/** In "the queen with a monkey" a queen's words are all a little near, whether she has a monkey or not. */
const LEAD_WITH_KNOWN_WORDS = 0.06;
/** In a reference, what is this little further than the nearest is meant as well. */
const AS_NEAR = 0.03;
/** A reference may wait for so many words' vectors. A search often has hits already. */
const ALLOWANCE = { reference: 2000, search: 300 };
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
      const withRemoved = query.history !== undefined;
      const field = { scope: among, noted, withRemoved, allowance: ALLOWANCE[purpose] };
      const { nearest: found, chance } = await findNearest(sought, field, this.vectors);
      const said = sought.unknown.map(({ text }) => text).join(' ');
      const nearest = found.filter((near) => this.canRead(near));
      const kind = !isSearch && isKeywords(query, all) ? 'keywords' : 'description';
      const lead = LEAD[sought.filters.length > 0 ? 'filtered' : kind];
      const least =
        lead + CHANCE_SHARE * chance + (sought.known.length > 0 ? LEAD_WITH_KNOWN_WORDS : 0);
      const floor = Math.max(least, isSearch ? 0 : (nearest[0]?.score ?? 0) - AS_NEAR);
      const [best, ...rivals] = nearest.filter(({ score }) => score >= floor);
      const queryFor = (near: Near): Query => rewrite(query, all.unknown, near, []);
      if (best) {
        const rewritten = rewrite(query, all.unknown, best, rivals);
        return { nearest, said, queryFor, query: rewritten, phrase: phraseOf(best) };
      }
      nearestMiss ??= { nearest, said, queryFor };
    }
    return nearestMiss;
  }

  /** One word does not show a prompt's language: "labrador" is only in the Portuguese list. */
  private canRead({ standIns }: Near): boolean {
    const closest = standIns.slice(0, 3);
    return 2 * closest.filter(({ word }) => this.understands(word)).length >= closest.length;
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
export const explainMeaning = ({ said, phrase = '' }: Meant): string =>
  ` Took '${said}' to mean '${phrase}'.`;

/** Where a picture has its closest word, as it is written there. */
function phraseOf({ entry, isNote, standIns }: Near): string {
  const text = standIns[0]?.word ?? '';
  const word = { text, tokens: [text], gap: [], synonyms: [] };
  return phraseWith([word], isNote ? [entry.note] : promptsOf(entry)) ?? text;
}

/**
 * "River" and "the one with the river" name a thing, for which a prompt would have a close word of
 * its own. A description, such as "the commuter" or "the frozen one", may sum up a whole prompt.
 */
function isKeywords({ words, history }: Query, { unknown, known }: Sought): boolean {
  const isLone = unknown.length === 1;
  const tellsHow = unknown.some(({ text }) => isParticiple(text) || (isLone && isAdjective(text)));
  if (history || known.length > 0 || tellsHow) return false;
  return words.some((word) => hasRole(word, 'picture'))
    ? isLone
    : words.length <= 2 && !hasRole(words[0], 'determiner');
}
