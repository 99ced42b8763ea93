import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { readCursor, toCursor } from '../../platform/http/pagination.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { CorpusService } from '../corpus/corpus.service.js';
import { toMatchInfo } from '../dto/match-info.dto.js';
import { IndexRebuilder } from '../index/index-rebuilder.service.js';
import { TermCountsRepository } from '../index/term-counts.repository.js';
import {
  FILTER_SYNTAX,
  parseFilter,
  type Filter,
  type FilterName,
  type NameField,
} from '../parse/filters.js';
import { parseSearch } from '../parse/parse-query.js';
import type { Clock } from '../parse/periods.js';
import type { Query } from '../parse/query.js';
import { explainInterpretation } from '../plan/explain.js';
import { settingsIn } from '../plan/vocabulary.js';
import { type Rank, Scope } from '../rank/scope.js';
import { SessionNames } from '../session-names.repository.js';
import { SCORE_STEPS } from '../text/weights.js';
import type { FacetsDto, FacetsQuery } from './facets.dto.js';
import { findAll } from './find-page.js';
import { HitsRepository } from './hits.repository.js';
import { type Hits, HitsService } from './hits.service.js';
import type { SearchPageDto, SearchQuery } from './search.dto.js';

const MAX_FACET_VALUES = 1000;
/** A cursor holds no negative number, and the rank of a match by meaning is one. */
const LEAST_SCORE = -2;

@Injectable()
export class SearchService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly corpora: CorpusService,
    private readonly rebuilder: IndexRebuilder,
    private readonly counts: TermCountsRepository,
    private readonly hits: HitsRepository,
    private readonly finder: HitsService,
    private readonly names: SessionNames,
    private readonly presenter: IterationPresenter,
  ) {}

  /** The best matches first; of equals, the newest session's and then the newest iteration. */
  async search(search: SearchQuery): Promise<SearchPageDto> {
    const { q, cursor, limit, timeZone } = search;
    const clock = { now: new Date(), timeZone };
    const [filters, after] = [filtersOf(search, clock), rankAt(cursor)];
    const parsed = q?.trim() ? parseSearch(q, clock) : undefined;
    const corpus = await this.corpora.open(await this.find(await this.sessionIdOf(search, parsed)));
    const settings = parsed ? await settingsIn(parsed, corpus) : [];
    const query = q && settings.length > 0 ? parseSearch(q, clock, settings) : parsed;
    const among = await new Scope(corpus).where(filters);
    const {
      ranks,
      interpretation,
      remark = '',
    }: Hits = query?.text
      ? await this.finder.find(query, among, { limit, after })
      : { ranks: await findAll(among, { limit, after }) };

    const iterations = await this.hits.page(ranks.slice(0, limit));
    const ranked = iterations.flatMap((iteration) => {
      const { sessionKey, index } = iteration;
      const rank = ranks.find((own) => own.sessionKey === sessionKey && own.index === index);
      return rank ? { iteration, rank } : [];
    });
    const last = ranked.at(-1)?.rank ?? ranks[limit - 1];
    return {
      items: ranked.map(({ iteration, rank }) => ({
        sessionId: iteration.sessionId,
        ...this.presenter.present(iteration.sessionId, iteration),
        ...(query && { matchInfo: rank.matchInfo ?? toMatchInfo(1) }),
      })),
      nextCursor:
        last && last !== ranks.at(-1)
          ? toCursor([
              Math.round((last.score - LEAST_SCORE) * SCORE_STEPS),
              last.sessionKey,
              last.index,
            ])
          : null,
      ...(interpretation && {
        understood: explainInterpretation(interpretation, [], clock) + remark,
      }),
    };
  }

  async facets({ sessionId }: FacetsQuery): Promise<FacetsDto> {
    const sessionKey = (await this.find(sessionId))?.key;
    await this.rebuilder.ensure(sessionKey);
    const of = (field: NameField): Promise<FacetsDto['models']> =>
      this.counts.commonest(field, MAX_FACET_VALUES + 1, sessionKey);
    const [models, loras, samplers] = [await of('model'), await of('lora'), await of('sampler')];
    return {
      models: models.slice(0, MAX_FACET_VALUES),
      loras: loras.slice(0, MAX_FACET_VALUES),
      samplers: samplers.slice(0, MAX_FACET_VALUES),
      truncated: [models, loras, samplers].some(({ length }) => length > MAX_FACET_VALUES),
    };
  }

  private async find(sessionId: string | undefined): Promise<Session | undefined> {
    return sessionId === undefined ? undefined : this.sessions.get(sessionId);
  }

  private async sessionIdOf(
    { sessionId }: SearchQuery,
    query?: Query,
  ): Promise<string | undefined> {
    const named =
      query?.sessionId === undefined ? sessionId : await this.names.idOf(query.sessionId);
    if (sessionId === undefined || named === sessionId) return named;
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'q and sessionId name different sessions; give only one.',
    );
  }
}

function filtersOf(search: SearchQuery, clock: Clock): Filter[] {
  const { model, seed, ...others } = search;
  // This fails to compile if a filter has no field in `SearchQuery`.
  const given: Pick<SearchQuery, FilterName> = others;
  const filters = (Object.keys(FILTER_SYNTAX) as FilterName[]).flatMap((name) => {
    const value = String(given[name] ?? '');
    const filter = value ? parseFilter(name, value, clock) : undefined;
    // The facet "euler" must not give "euler_ancestral" too.
    const isFacet = filter?.kind === 'name' && filter.field !== 'file';
    return isFacet ? { ...filter, whole: 'ifUsed' as const } : (filter ?? []);
  });
  if (model) filters.push({ kind: 'name', field: 'model', value: model, whole: true });
  if (typeof seed === 'string' || typeof seed === 'number') {
    const value = String(seed).trim();
    filters.push(
      FILTER_SYNTAX.seed.parse(value, clock) ?? {
        kind: 'number',
        field: 'seed',
        comparison: '=',
        value,
      },
    );
  }
  return [...filters, ...periodOf(search)];
}

function periodOf(search: SearchQuery): Filter[] {
  const from = search.from ? new Date(search.from) : undefined;
  const last = search.to
    ? new Date(search.to.includes('T') ? search.to : `${search.to}T23:59:59.999Z`)
    : undefined;
  if (from && last && from > last) {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'from is later than to; swap them, or leave one out.',
    );
  }
  return (from ?? last) ? [{ kind: 'time', from, to: last && new Date(last.getTime() + 1) }] : [];
}

function rankAt(cursor: string | undefined): Rank | undefined {
  const position = readCursor(cursor, 3);
  if (!position) return undefined;
  const [steps = 0, sessionKey = 0, index = 0] = position;
  return { score: (steps + LEAST_SCORE * SCORE_STEPS) / SCORE_STEPS, sessionKey, index };
}
