import { Injectable } from '@nestjs/common';
import { bestMatches, countedMatch, nearestWords } from '../matching/index/best-match.js';
import type { IndexedPrompt, PromptIndex } from '../matching/index/prompt-index.js';
import type { Match } from '../matching/index/ranking.js';
import { literalQuery, parseQuery } from '../matching/query.js';
import { notWhole, type RelativeReference, type TextReference } from '../matching/reference.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { LabelsService } from '../sessions/labels.service.js';
import type { ResolutionDto } from './dto/resolution.dto.js';
import { PlacesRepository, type IterationOutline } from './places.repository.js';
import { PromptIndexService } from './prompt-index.service.js';
import { noMatch } from './resolution-errors.js';
import { resolvedByText } from './resolution.presenter.js';

const FRACTION = /^[+-]?\d*\.\d+$/;

/** Finds iterations by what their prompts say. */
@Injectable()
export class TextResolutionService {
  constructor(
    private readonly labels: LabelsService,
    private readonly promptIndex: PromptIndexService,
    private readonly places: PlacesRepository,
  ) {}

  async resolve(
    session: Session,
    { text, quoted }: TextReference,
    exclude?: number,
  ): Promise<ResolutionDto> {
    const query = parseQuery(text, quoted);
    const index = this.open(session);
    const [best, ...ties] = await bestMatches(index, query, exclude);
    // A query string cannot tell the number 1.5 from the text of "SD 1.5".
    if (!quoted && FRACTION.test(text) && best?.score !== 1) throw notWhole(text);
    if (!best) return this.refuse(session, text, await nearestWords(index, query), exclude);
    return resolvedByText(best, best.score, ties);
  }

  /** Where a prompt says "after the rain", that is what "the one after the rain" means. */
  async resolveLiterally(
    session: Session,
    { phrase, text }: RelativeReference,
    exclude?: number,
  ): Promise<ResolutionDto | undefined> {
    const query = literalQuery(text, phrase);
    const [best, ...ties] = await bestMatches(this.open(session), query, exclude);
    return best && resolvedByText(best, best.score, ties);
  }

  /** The oldest or the newest of the prompts that match, unless the text itself counts among them. */
  async findAnchor(
    session: Session,
    { text, quoted }: TextReference,
    from: RelativeReference['from'],
  ): Promise<Match<IterationOutline>> {
    const query = parseQuery(text, quoted);
    const among = quoted ? query : { ...query, passages: [] };
    const counted = query.counted ?? { query: among, from, skip: 0, weight: 1 };
    const index = this.open(session);
    const match = await countedMatch(index, counted);
    return match ?? this.refuse(session, text, await nearestWords(index, query));
  }

  private async refuse(
    session: Session,
    text: string,
    words: string[],
    exclude?: number,
  ): Promise<never> {
    const labels = await this.labels.list(session);
    throw noMatch(session, text, {
      nearestWords: words,
      labels: labels.map(({ name }) => name),
      exclude,
    });
  }

  private open({ key }: Session): PromptIndex<IterationOutline & IndexedPrompt> {
    return this.promptIndex.open(key, (places) => this.places.outlines(places));
  }
}
