import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { hasWords } from '../matching/pattern.js';
import type { Clock } from '../matching/periods.js';
import type { Query } from '../matching/query.js';
import type { Reading } from '../search/readings/readings.js';
import { nearMisses, scorePrompt } from '../matching/score.js';
import { BEST_LOOSE_SCORE, roundScore, WEAK_SCORE, WEIGHT } from '../matching/weights.js';
import { toMatchInfo } from '../search/dto/match-info.dto.js';
import type { IndexReader } from '../search/index-reader.js';
import { MAX_ALTERNATIVES } from '../search/index/best-match.js';
import { flagHolders } from '../search/index/matches.js';
import { keeping, textOf } from '../search/index/prompt-index.js';
import { hasOnlyPassagesOf, runQuery, type Run } from '../search/run-query.js';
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
import { understoodReading } from '../search/understood.js';

/** A parsed reference, and when it was said. */
export interface Said {
  query: Query;
  clock: Clock;
  exclude?: number;
}

interface Asked extends Said {
  session: Session;
}

/** Resolves the references that describe an iteration: runs each reading, and ranks its matches. */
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

  async resolve(sessionId: string, said: Said): Promise<ResolutionDto> {
    const { query, exclude } = said;
    const known = query.history ? undefined : this.known.get(sessionId);
    const session = known ?? (await this.read(sessionId));
    const reader = await this.index.open(session.key);
    const found = await this.firstMatch({ ...said, session }, reader, false);
    if (found) return found;

    const current = known ? await this.read(sessionId) : session;
    if (current.key !== session.key) return this.resolve(sessionId, said);
    const suggestions = await this.suggestions.suggest(query, current, reader, exclude);
    throw noMatch(current, query.text, { ...suggestions, labels: await reader.labels(), exclude });
  }

  /** Only where a prompt has the text as it stands. */
  async resolveLiterally(asked: Asked): Promise<ResolutionDto | undefined> {
    return this.firstMatch(asked, await this.index.open(asked.session.key), true);
  }

  private async read(sessionId: string): Promise<Session> {
    const session = await this.sessions.get(sessionId);
    this.known.set(sessionId, session);
    if (session.iterationCount === 0) throw emptySession(session);
    return session;
  }

  private async firstMatch(
    asked: Asked,
    reader: IndexReader,
    onlyLiteral: boolean,
  ): Promise<ResolutionDto | undefined> {
    const { query, exclude } = asked;
    const among =
      exclude === undefined ? reader.all : keeping(reader.all, ({ index }) => index !== exclude);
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
    asked: Asked,
    reader: IndexReader,
    runs: AsyncGenerator<Run, void>,
  ): Promise<Ranked[]> {
    for await (const run of runs) {
      if (run.reading.filters.length > 0) return this.rank(asked, reader, run, false);
    }
    return [];
  }

  private async rank(
    { session, query, exclude }: Asked,
    reader: IndexReader,
    run: Run,
    triedWhole: boolean,
  ): Promise<Ranked[]> {
    const { history, pattern, tentative } = run.reading;
    if (tentative && !history) {
      const holders = await flagHolders(run.index, pattern, session.iterationCount);
      if (2 * holders.reduce((sum, flag) => sum + flag, 0) > session.iterationCount) return [];
    }
    if (!history) return rank(run, triedWhole && hasOnlyPassagesOf(pattern, query));
    const tree = await this.branches.treeOf(session.key, session.iterationCount);
    const ranked = await rankByHistory(run, history, { session, reader, tree });
    return ranked.filter(({ index }) => index !== exclude);
  }
}

function readsAsFilter({ phrases, passages }: Query): boolean {
  return passages.length > 1 && phrases.length === 1 && phrases[0]?.yields === true;
}

function present(
  { reading, literal }: Run,
  best: Ranked,
  ties: Ranked[],
  clock: Clock,
): ResolutionDto {
  const isGuess = reading.passedOver.length > 0 || reading.doubtful;
  const byWords =
    hasWords(reading.pattern) || hasWords(reading.history?.anchor.pattern ?? reading.pattern);
  const scoreOf = ({ score }: Ranked): number =>
    byWords ? roundScore(score * (isGuess ? WEIGHT.longShot : 1)) : 1;
  const slips =
    best.score > BEST_LOOSE_SCORE ? [] : (best.slips ?? nearMisses(reading.pattern, textOf(best)));
  const understood = understoodReading(literal ? asMatched(reading, best) : reading, slips, clock);
  const alternatives = ties.map((tie) => alternative(tie, scoreOf(tie)));
  const resolution = resolved(byWords ? 'substring' : 'keyword', best, understood, alternatives);
  if (byWords) resolution.iteration.matchInfo = toMatchInfo(scoreOf(best));
  resolution.ambiguous ||= isGuess || scoreOf(best) < WEAK_SCORE || slips.some(({ sure }) => !sure);
  return resolution;
}

/** A literal reading with only the passage that the prompt has. */
function asMatched(reading: Reading, best: Ranked): Reading {
  const { pattern } = reading;
  const passages = pattern.passages.filter(
    (passage) => scorePrompt({ ...pattern, passages: [passage] }, textOf(best)) === best.score,
  );
  return { ...reading, pattern: { ...pattern, passages } };
}
