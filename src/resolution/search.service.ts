import { Injectable } from '@nestjs/common';
import { readCursor, toPage } from '../common/page.js';
import { PentimentoError } from '../common/pentimento.error.js';
import type { Condition } from '../matching/index/bounds.js';
import type { Rank } from '../matching/index/candidates.js';
import { facetConditions } from '../matching/index/facets.js';
import { allThatPass, Matches } from '../matching/index/matches.js';
import { withTerm, type PromptIndex } from '../matching/index/prompt-index.js';
import type { Match } from '../matching/index/ranking.js';
import { parseQuery } from '../matching/query.js';
import { parseText } from '../matching/reference.js';
import { SCORE_STEPS } from '../matching/weights.js';
import { IterationPresenter } from '../sessions/iteration.presenter.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { toMatchInfo } from './dto/resolution.dto.js';
import type { SearchPageDto, SearchQuery } from './dto/search.dto.js';
import { PlacesRepository, type PlacedIteration } from './places.repository.js';
import { PromptIndexService } from './prompt-index.service.js';

/** Labels move, so they are not in the stored index; a search that names one adds this term. */
const LABELLED = 'has the label';

@Injectable()
export class SearchService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly promptIndex: PromptIndexService,
    private readonly places: PlacesRepository,
    private readonly presenter: IterationPresenter,
  ) {}

  /** The best matches first; of equals, the newest session's and then the newest iteration. */
  async search(search: SearchQuery): Promise<SearchPageDto> {
    const { q, label, model, seed, cursor, limit } = search;
    const { from, to } = periodOf(search);
    const text = q?.trim() ? parseText(q) : undefined;
    const index = await this.open(search);
    const filter: Condition = {
      all: [
        ...facetConditions({ model, seed: seed?.toString(), from, to }),
        ...(label ? [LABELLED] : []),
      ],
    };
    const options = {
      expected: limit + 1,
      after: rankAt(cursor),
      accepts: ({ timestamp }: PlacedIteration) =>
        !(from && timestamp < from) && !(to && timestamp > to),
    };
    const matches = text
      ? new Matches(index, parseQuery(text.text, text.quoted), options, filter)
      : allThatPass(index, filter, options);

    const found: Match<PlacedIteration>[] = [];
    while (found.length <= limit) {
      const match = await matches.next();
      if (!match) break;
      found.push(match);
    }
    const page = toPage(found, limit, (last) => [
      Math.round(last.score * SCORE_STEPS),
      last.sessionKey,
      last.index,
    ]);
    const items = page.items.map((match) => ({
      sessionId: match.sessionId,
      ...this.presenter.present(match.sessionId, match),
      ...(text && { matchInfo: toMatchInfo(match.score) }),
    }));
    return { ...page, items };
  }

  private async open({ sessionId, label }: SearchQuery): Promise<PromptIndex<PlacedIteration>> {
    const sessionKey =
      sessionId === undefined ? undefined : (await this.sessions.get(sessionId)).key;
    const index = this.promptIndex.open(sessionKey, (places) => this.places.iterations(places));
    if (!label) return index;
    const labelled = await this.places.labelled(label.replace(/^@/, '').toLowerCase(), sessionKey);
    return withTerm(index, LABELLED, labelled);
  }
}

function periodOf(search: SearchQuery): { from?: Date; to?: Date } {
  const from = search.from === undefined ? undefined : new Date(search.from);
  const to =
    search.to === undefined
      ? undefined
      : new Date(search.to.includes('T') ? search.to : `${search.to}T23:59:59.999Z`);
  if (from && to && from > to) {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'from is later than to; swap them, or leave one out.',
    );
  }
  return { from, to };
}

function rankAt(cursor: string | undefined): Rank | undefined {
  const position = readCursor(cursor, 3);
  if (!position) return undefined;
  const [steps = 0, sessionKey = 0, index = 0] = position;
  return { score: steps / SCORE_STEPS, sessionKey, index };
}
