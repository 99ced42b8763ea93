import { Injectable } from '@nestjs/common';
import { codeOf } from '../../platform/errors/failure.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { IterationKey } from '../corpus/corpus.js';
import { DescribeService } from '../describe.service.js';
import { byMeaning, type MatchInfoDto, toMatchInfo } from '../dto/match-info.dto.js';
import { explainMeaning, MeaningService } from '../meaning/meaning.service.js';
import type { Query } from '../parse/query.js';
import { attemptsAt } from '../plan/attempts.js';
import type { Interpretation } from '../plan/interpret.js';
import { asNote } from '../plan/notes.js';
import { phraseWith, promptsOf } from '../rank/phrase-of.js';
import { rankByHistory } from '../rank/rank-history.js';
import { bestFirst, type Match, type Rank, type Scope, scoreOf, take } from '../rank/scope.js';
import { hasWords, type Pattern, wordsOf } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { scorePrompt } from '../text/score.js';
import { roundScore, WEIGHT } from '../text/weights.js';
import { findInPrompts, findPage, type Found, NAME_ONLY, type PageRequest } from './find-page.js';
import { HitsRepository } from './hits.repository.js';

export interface Hits {
  /** One more than a page, if more follow. */
  ranks: (Rank & { matchInfo?: MatchInfoDto })[];
  interpretation?: Interpretation;
  /** What was taken to mean what, if only meaning has found any, or why that was not tried. */
  remark?: string;
}

/** Is taken off the score of a match by meaning, so that it ranks below every other. */
const BY_MEANING = 2;
/** An event is looked for in so many of the newest sessions that have its words. */
const MAX_SESSIONS = 20;

/** Finds a page of a search: the matches by words, and after them those by meaning. */
@Injectable()
export class HitsService {
  constructor(
    private readonly meaning: MeaningService,
    private readonly descriptions: DescribeService,
    private readonly repository: HitsRepository,
  ) {}

  async find(query: Query, among: Scope, page: PageRequest): Promise<Hits> {
    const found = await findPage(query, among, page);
    const { pattern, passedOver } = found.interpretation;
    // A word that no rule applied, such as a "not", has no meaning to look for.
    const isUnapplied = (word: string): boolean =>
      query.unapplied.some(({ text }) => text === word);
    const isWhole = found.hasAny && passedOver.every(isUnapplied);
    const isLiteral = isWhole && pattern.wordSets.length === 0;
    const events = query.history && !isLiteral ? await this.byEvent(query, among, page) : undefined;
    if (events) return described(events);
    const noted = isWhole ? undefined : await asNote(query, among);
    if (noted) return described(await findInPrompts(noted, among, page));

    const byWords = described(found);
    const limit = page.limit - found.ranks.length;
    if (limit < 0 && isWhole) return byWords;
    // What was found only by passing a word over gives way to what that word means.
    if (!isWhole) {
      const meant = await this.byMeaning(query, among, page);
      return meant ?? { ...byWords, remark: await this.meaning.caveat() };
    }
    const rest = among.without((entry) => scoreOf(pattern, entry) > 0);
    const near = await this.byMeaning(query, rest, { ...page, limit });
    return { ...byWords, ranks: [...byWords.ranks, ...(near?.ranks ?? [])] };
  }

  private async byMeaning(
    query: Query,
    among: Scope,
    { limit, after }: PageRequest,
  ): Promise<Hits | undefined> {
    const meant = await this.meaning.translate(query, among, 'search');
    if (!meant?.query) return undefined;
    const start =
      after && after.score < NAME_ONLY
        ? { ...after, score: roundScore(after.score + BY_MEANING) }
        : undefined;
    const { ranks, interpretation, hasAny } = await findInPrompts(meant.query, among, {
      limit,
      after: start,
    });
    const words = wordsOf(interpretation.pattern).filter(({ synonyms }) => synonyms);
    const hits = ranks.map((match) => ({
      ...match,
      score: match.score - BY_MEANING,
      matchInfo: byMeaning(match.score * meant.score, phraseWith(words, promptsOf(match))),
    }));
    return hasAny ? { ranks: hits, interpretation, remark: explainMeaning(meant) } : undefined;
  }

  /** "Before I added fog" gives that iteration of each session in which it happened. */
  private async byEvent(
    query: Query,
    among: Scope,
    { limit, after }: PageRequest,
  ): Promise<Found | undefined> {
    for await (const { interpretation } of attemptsAt(query, among)) {
      const { history, filters } = interpretation;
      if (!history) continue;
      const events: Match[] = [];
      let start: IterationKey | 'newest' = 'newest';
      for (let count = 0; count < MAX_SESSIONS; count++) {
        const holders = await among.where(history.anchor.filters);
        const newest: Match[] = await take(holders.byAge(history.anchor.pattern, start), 1);
        const session: Session | null | undefined =
          newest[0] && (await this.repository.sessionOf(newest[0]));
        if (!session) break;
        start = { sessionKey: session.key, index: 0 };
        const { all, tree } = await this.descriptions.read(session);
        const scope = await all.where(filters.filter(({ kind }) => kind !== 'time'));
        const found = await rankByHistory({ interpretation, scope, literal: false }, history, {
          session,
          all,
          tree: await tree(),
        }).catch(unlessOutOfBounds);
        events.push(...found.filter((match) => !match.isRoot && among.includes(match)));
      }
      const ranks = events.sort(bestFirst).filter((match) => !after || bestFirst(after, match) < 0);
      return events.length > 0
        ? { ranks: ranks.slice(0, limit + 1), interpretation, hasAny: true }
        : undefined;
    }
    return undefined;
  }
}

function unlessOutOfBounds(error: unknown): [] {
  if (codeOf(error) === 'INDEX_OUT_OF_BOUNDS') return [];
  throw error;
}

function described({ ranks, interpretation }: Found): Hits {
  const { pattern } = interpretation;
  return {
    interpretation,
    ranks: ranks.map((match) => ({ ...match, matchInfo: matchInfoOf(match, pattern) })),
  };
}

function matchInfoOf({ score, prompt, revisedPrompt }: Match, pattern: Pattern): MatchInfoDto {
  if (score === NAME_ONLY) return toMatchInfo(WEIGHT.name);
  if (!hasWords(pattern)) return toMatchInfo(1);
  if (!revisedPrompt || scorePrompt(pattern, PromptText.of(prompt)) >= score)
    return toMatchInfo(score);
  const tokens = pattern.passages.at(-1)?.tokens ?? [];
  const phrase = phraseWith(
    [...wordsOf(pattern), { text: tokens.join(' '), tokens, gap: [] }],
    [revisedPrompt],
  );
  return { ...toMatchInfo(score), ...(phrase && { matchedBy: 'revisedPrompt', phrase }) };
}
