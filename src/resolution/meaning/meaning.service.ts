import { Injectable } from '@nestjs/common';
import { DEFAULT_MODEL, Settings } from '../../platform/config/settings.js';
import type { Query } from '../parse/query.js';
import { hasRole, is, type Word } from '../parse/word.js';
import { vocabularyOf } from '../plan/vocabulary.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import type { Scope } from '../rank/scope.js';
import { isEnglish } from '../text/dictionary.js';
import { isPortugueseWord } from '../text/inflections.js';
import { Embedder } from './embedder.service.js';
import { findNearest, type Near } from './nearest.js';
import { nearestNote } from './nearest-note.js';
import { RelatedWords } from './related-words.js';
import { rewrite } from './rewrite.js';
import { type Sought, soughtIn } from './sought.js';
import { Vectors } from './vectors.service.js';
import { wordForWord } from './word-for-word.js';
import { isAdjective, isNoun, isParticiple } from './wordnet.js';

/** What a query's unknown words, `said`, are near. */
export interface Meant {
  said: string;
  /** The nearest pictures first, however far, each with the query that would find it. */
  nearest: (Near & { query: Query })[];
  /** Set if something is near enough: the query with the words that were found in place of those. */
  query?: Query;
  score: number;
  /** Where the match has those words. */
  phrase?: string;
}

/** How much nearer than a description a keyword must be. A long prompt has some word near by chance. */
const KEYWORD_LEAD = { least: 0.04, perWord: 0.004, most: 0.2 };
/** In a sweep, one word sets a picture apart. A kind that is this close needs no others beside it. */
const SURE_KIND = 0.5;
/** In a reference, matches within this margin of the best count as ties. */
const AS_NEAR = 0.03;
/** A note this close is meant. After "the one I…", a further one is, if no picture is near. */
const NOTE = { sure: 0.45, told: 0.3 };

/**
 * Puts a query into the words of the prompts, by their meaning. The query is then answered like any
 * other, so meaning goes with every filter, order and event.
 */
@Injectable()
export class MeaningService {
  /** The default model knows only English, and finds chance likenesses in anything else. */
  private readonly isEnglishOnly: boolean;

  constructor(
    private readonly embedder: Embedder,
    private readonly vectors: Vectors,
    settings: Settings,
  ) {
    this.isEnglishOnly = settings.model === DEFAULT_MODEL;
  }

  /** The sentence that ends a miss or a guess if meaning cannot be tried. Otherwise it is empty. */
  async caveat(): Promise<string> {
    const { problem } = await this.embedder.status();
    return problem ? ` Meaning was not tried, as ${problem}.` : '';
  }

  /** A reference means the nearest picture or note. A search lists every picture that is near. */
  async translate(
    query: Query,
    scope: Scope,
    purpose: 'reference' | 'search',
  ): Promise<Meant | undefined> {
    if (query.quoted ?? (await this.caveat())) return undefined;
    const isSearch = purpose === 'search';
    const vocabulary = await vocabularyOf(query, scope);
    const open = query.words.filter((word) => is(word, 'open'));
    const note =
      !isSearch && !query.history && this.understood(open).length > 0
        ? await nearestNote(query, vocabulary, scope, this.vectors)
        : undefined;
    if (note && note.score >= NOTE.sure) return note;
    const related = new RelatedWords(scope.corpus, this.vectors, purpose);
    const whole = await wordForWord(query, vocabulary, scope, async (word, known) =>
      this.seekable([word], isSearch).length > 0 ? related.synonymsOf(word, known) : [],
    );
    if (whole) return whole;
    let nearestMiss: Meant | undefined;
    for (const sought of soughtIn(query, vocabulary, isSearch)) {
      const meant = await this.nearestTo(sought, query, scope, related);
      if (meant?.query) return meant;
      nearestMiss ??= meant;
    }
    return note && note.score >= NOTE.told && isTold(query) ? note : nearestMiss;
  }

  private async nearestTo(
    sought: Sought,
    query: Query,
    scope: Scope,
    related: RelatedWords,
  ): Promise<Meant | undefined> {
    const { isSearch, filters } = sought;
    const unknown = this.seekable(sought.unknown, isSearch);
    if (unknown.length === 0) return undefined;
    const among = await scope.where(filters);
    const found = await findNearest({ ...sought, unknown }, query, among, related);
    const nearest = found.nearest
      .filter((near) => this.canRead(near))
      .map((near) => ({ ...near, query: rewrite(query, sought.unknown, near, []) }));
    const [best, ...others] = nearest;
    if (!best) return undefined;
    const meant = { said: unknown.map(({ text }) => text).join(' '), nearest, score: best.score };
    const more = isKeywords(query, sought, best) ? keywordLead(best) : 0;
    const isSureKind = best.lacking.length === 0 && best.asKind >= SURE_KIND + 2 * more;
    if (best.score < found.least + more && !isSureKind) return meant;
    const floor = Math.max(found.least, isSearch ? 0 : best.score - AS_NEAR);
    const rivals = others.filter(({ score }) => score >= floor);
    const rewritten = rewrite(query, sought.unknown, best, rivals);
    return { ...meant, query: rewritten, phrase: phraseOf(best) };
  }

  /** Among a library's many words, some are near to any string of letters, so a search needs a real word. */
  private seekable(words: Word[], isSearch: boolean): Word[] {
    const some = this.understood(words);
    const isReal = ({ text }: Word): boolean => isEnglish(text) || isNoun(text);
    return isSearch && this.isEnglishOnly && !some.some(isReal) ? [] : some;
  }

  /** Those of some words that the model understands. None, if they are the fewer. */
  private understood(words: Word[]): Word[] {
    const some = words.filter((word) => this.understands(word.text, is(word, 'english')));
    return 2 * some.length < words.length ? [] : some;
  }

  /** One word does not show a prompt's language: "labrador" is only in the Portuguese list. */
  private canRead({ standIns }: Near): boolean {
    const closest = standIns.slice(0, 3);
    return 2 * closest.filter(({ word }) => this.understands(word)).length >= closest.length;
  }

  private understands(text: string, isInEnglish = true): boolean {
    if (!this.isEnglishOnly) return true;
    if (!isInEnglish || !/^[a-z]{3,24}$/.test(text)) return false;
    return isEnglish(text) || !isPortugueseWord(text) || isNoun(text);
  }
}

/** The sentence that ends `understood`. */
export function explainMeaning({ said, phrase = '', nearest, query }: Meant): string {
  const lacking = query?.history
    ? ''
    : nearest[0]?.lacking.map(({ text }) => `'${text}'`).join(', ');
  return ` Took '${said}' to mean '${phrase}'${lacking ? `, and passed over ${lacking}` : ''}.`;
}

/** Where a picture has its closest word, as it is written there. */
function phraseOf({ entry, standIns }: Near): string {
  const text = standIns[0]?.word ?? '';
  const word = { text, tokens: [text], gap: [], synonyms: [] };
  return phraseWith([word], promptsOf(entry)) ?? text;
}

function keywordLead({ entry }: Near): number {
  const words = new Set(entry.description.own.tokens.filter(({ length }) => length > 3));
  return Math.min(KEYWORD_LEAD.most, KEYWORD_LEAD.least + KEYWORD_LEAD.perWord * words.size);
}

const isTold = ({ words }: Query): boolean =>
  words.some(
    (word, at) => hasRole(word, 'speaker') && hasRole(words[at - 1], 'picture', 'relative'),
  );

/**
 * "River" and "the one with the river" name a thing, for which a prompt would have a close word of
 * its own. A description, such as "the traveller" or "the faded one", may sum up a whole prompt,
 * and "the one with the bird" describes an owl.
 */
function isKeywords({ words, history }: Query, sought: Sought, { asKind }: Near): boolean {
  const { unknown, known, isSearch, isNarrowed } = sought;
  const isLone = unknown.length === 1;
  const tellsHow = unknown.some(({ text }) => isParticiple(text) || (isLone && isAdjective(text)));
  if (history || isSearch || isNarrowed || known.length > 0 || tellsHow) return false;
  return words.some((word) => hasRole(word, 'picture'))
    ? isLone && asKind === 0
    : words.length <= 2 && !hasRole(words[0], 'determiner');
}
