import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { hasWords } from '../matching/pattern.js';
import type { Clock } from '../matching/periods.js';
import type { Query } from '../matching/query.js';
import type { Interpretation } from '../search/interpret/interpret.js';
import { nearMisses, scorePrompt } from '../matching/score.js';
import { BEST_LOOSE_SCORE, roundScore, WEAK_SCORE, WEIGHT } from '../matching/weights.js';
import { toMatchInfo } from '../search/dto/match-info.dto.js';
import type { IndexReader } from '../search/index-reader.js';
import { MAX_ALTERNATIVES } from '../search/index/best-match.js';
import { flagMatches } from '../search/index/matches.js';
import { filterRows, searchTextOf } from '../search/index/prompt-index.js';
import { hasOnlyPassagesOf, runQuery, type SearchAttempt } from '../search/run-query.js';
import { SearchIndex } from '../search/search-index.service.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { BranchesRepository } from './branches.repository.js';
import { SuggestionsService } from './suggestions.service.js';
import type { ResolutionDto } from './dto/resolution.dto.js';
import { rankByHistory } from './rank-history.js';
import { rank, type Ranked } from './rank.js';
import { noMatch } from './resolution-errors.js';
import { alternative, resolved } from './resolution.presenter.js';
import { explainInterpretation } from '../search/explain.js';

/** A parsed reference, and when it was said. */
export interface ParsedReference {
  query: Query;
  clock: Clock;
  exclude?: number;
}

interface ResolveContext extends ParsedReference {
  /** The session as it is now, which is read when first needed. */
  current: () => Promise<Session>;
}

/** Resolves the references that describe an iteration: runs each interpretation, and ranks its matches. */
@Injectable()
export class DescriptionResolver {
  /**
   * Sessions as they were last read, which spares most references a query. A deleted session's key
   * finds no rows and is never used again, so any match that is found by it is right.
   */
  private readonly known = new LRUCache<string, Session>({ max: 1000 });

  constructor(
    private readonly index: SearchIndex,
    private readonly sessions: SessionsService,
    private readonly suggestions: SuggestionsService,
    private readonly branches: BranchesRepository,
  ) {}

  async resolve(sessionId: string, said: ParsedReference): Promise<ResolutionDto> {
    const { query, exclude } = said;
    const known = this.known.get(sessionId);
    let fresh: Promise<Session> | undefined;
    const current = (): Promise<Session> => (fresh ??= this.read(sessionId));
    const reader = await this.index.open(known ?? (await current()), current);
    const found = await this.firstMatch({ ...said, current }, reader, false);
    if (found) return found;

    const session = await current();
    if (known && known.key !== session.key) return this.resolve(sessionId, said);
    const suggestions = await this.suggestions.suggest(query, session, reader, exclude);
    throw noMatch(session, query.text, { ...suggestions, labels: await reader.labels(), exclude });
  }

  /** Only where a prompt has the text as it stands. */
  async resolveLiterally(
    session: Session,
    said: ParsedReference,
  ): Promise<ResolutionDto | undefined> {
    const asked = { ...said, current: () => Promise.resolve(session) };
    return this.firstMatch(asked, await this.index.open(session), true);
  }

  private async read(sessionId: string): Promise<Session> {
    const session = await this.sessions.get(sessionId);
    this.known.set(sessionId, session);
    if (session.iterationCount === 0) throw emptySession(session);
    return session;
  }

  private async firstMatch(
    asked: ResolveContext,
    reader: IndexReader,
    onlyLiteral: boolean,
  ): Promise<ResolutionDto | undefined> {
    const { query, exclude } = asked;
    const among =
      exclude === undefined ? reader.all : filterRows(reader.all, ({ index }) => index !== exclude);
    const runs = runQuery(query, reader, among);
    let triedWhole = false;
    for await (const run of runs) {
      const [best, ...ties] = await this.rank(asked, reader, run, triedWhole);
      if (best) {
        const resolution = present(run, best, ties, asked.clock);
        // "The square one" may be a prompt's square, or the picture's shape.
        const [rival] =
          run.literal && readsAsFilter(query) ? await this.byFilter(asked, reader, runs) : [];
        if (!rival || rival.index === best.index) return resolution;
        const others = resolution.alternatives.filter(({ index }) => index !== rival.index);
        const alternatives = [alternative(rival, WEAK_SCORE), ...others].slice(0, MAX_ALTERNATIVES);
        return { ...resolution, ambiguous: true, alternatives };
      }
      if (onlyLiteral) return undefined;
      triedWhole = true;
    }
    return undefined;
  }

  private async byFilter(
    asked: ResolveContext,
    reader: IndexReader,
    runs: AsyncGenerator<SearchAttempt, void>,
  ): Promise<Ranked[]> {
    for await (const run of runs) {
      if (run.interpretation.filters.length > 0) return this.rank(asked, reader, run, false);
    }
    return [];
  }

  private async rank(
    { current, query, exclude }: ResolveContext,
    reader: IndexReader,
    run: SearchAttempt,
    triedWhole: boolean,
  ): Promise<Ranked[]> {
    const { history, pattern, tentative } = run.interpretation;
    if (tentative && !history) {
      const holders = await flagMatches(run.index, pattern, (await current()).iterationCount);
      if (2 * holders.reduce((sum, flag) => sum + flag, 0) > holders.length) return [];
    }
    if (!history) return rank(run, triedWhole && hasOnlyPassagesOf(pattern, query));
    const session = await current();
    const tree = await this.branches.treeOf(session);
    const ranked = await rankByHistory(run, history, { session, reader, tree });
    return ranked.filter(({ index }) => index !== exclude);
  }
}

function readsAsFilter({ phrases, passages }: Query): boolean {
  return passages.length > 1 && phrases.length === 1 && phrases[0]?.prefersPrompt === true;
}

function present(
  { interpretation, literal }: SearchAttempt,
  best: Ranked,
  ties: Ranked[],
  clock: Clock,
): ResolutionDto {
  const isGuess =
    interpretation.passedOver.length > 0 ||
    interpretation.isGuess ||
    (best.isRoot === true && interpretation.history?.hasDirection === true);
  const byWords =
    hasWords(interpretation.pattern) ||
    hasWords(interpretation.history?.anchor.pattern ?? interpretation.pattern);
  const scoreOf = ({ score }: Ranked): number =>
    byWords ? roundScore(score * (isGuess ? WEIGHT.longShot : 1)) : 1;
  const inexact =
    best.score > BEST_LOOSE_SCORE
      ? []
      : (best.inexact ?? nearMisses(interpretation.pattern, searchTextOf(best)));
  const understood = explainInterpretation(
    literal ? asMatched(interpretation, best) : interpretation,
    inexact,
    clock,
  );
  const alternatives = ties.map((tie) => alternative(tie, scoreOf(tie)));
  const resolution = resolved(byWords ? 'substring' : 'keyword', best, understood, alternatives);
  if (byWords) resolution.iteration.matchInfo = toMatchInfo(scoreOf(best));
  resolution.ambiguous ||=
    isGuess || scoreOf(best) < WEAK_SCORE || inexact.some(({ sure }) => !sure);
  return resolution;
}

/** A literal interpretation with only the passage that the prompt has. */
function asMatched(interpretation: Interpretation, best: Ranked): Interpretation {
  const { pattern } = interpretation;
  const passages = pattern.passages.filter(
    (passage) =>
      scorePrompt({ ...pattern, passages: [passage] }, searchTextOf(best)) === best.score,
  );
  return { ...interpretation, pattern: { ...pattern, passages } };
}
