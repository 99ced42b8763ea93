import { Injectable } from '@nestjs/common';
import { bestMatches, nearestWords } from '../matching/index/best-match.js';
import { parseQuery } from '../matching/query.js';
import {
  notWhole,
  parseReference,
  type Reference,
  type TextReference,
} from '../matching/reference.js';
import { WEAK_SCORE } from '../matching/weights.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { LabelsService } from '../sessions/labels.service.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import {
  toMatchInfo,
  type AlternativeDto,
  type ResolutionDto,
  type ResolveQuery,
} from './dto/resolution.dto.js';
import { PlacesRepository, type IterationOutline } from './places.repository.js';
import { PromptIndexService } from './prompt-index.service.js';
import { noMatch, noParent, tooFarBack, unknownLabel } from './resolution-errors.js';

/** "version 3" is as likely to count from 1 as from 0. */
const EVEN_CHANCE = 0.5;
const FRACTION = /^[+-]?\d*\.\d+$/;

@Injectable()
export class ResolutionService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly labels: LabelsService,
    private readonly promptIndex: PromptIndexService,
    private readonly places: PlacesRepository,
  ) {}

  async resolve(sessionId: string, { reference, exclude }: ResolveQuery): Promise<ResolutionDto> {
    const session = await this.sessions.get(sessionId);
    const parsed = parseReference(reference);
    if (session.iterationCount === 0) throw emptySession(session);
    if (parsed.kind === 'text') return this.byText(session, parsed, exclude);
    if (parsed.kind === 'index') return this.byIndex(session, parsed.index, parsed.version);
    return resolved('keyword', await this.byKeyword(session, parsed));
  }

  private async byIndex(session: Session, index: number, version: boolean): Promise<ResolutionDto> {
    const iteration = await this.iterations.get(session, index);
    const countedFromOne = await this.iterations.findMany(session, version ? [index - 1] : []);
    const alternatives = [...countedFromOne.values()].map((other) =>
      alternative(other, EVEN_CHANCE),
    );
    return resolved('index', iteration, alternatives);
  }

  private async byKeyword(
    session: Session,
    keyword: Exclude<Reference, { kind: 'text' | 'index' }>,
  ): Promise<Iteration> {
    if (keyword.kind === 'first') return this.iterations.get(session, 0);
    if (keyword.kind === 'label') {
      const labels = await this.labels.list(session);
      const label = labels.find(({ name }) => name === keyword.label);
      if (label) return this.iterations.get(session, label.iterationIndex);
      throw unknownLabel(
        session,
        keyword.label,
        labels.map(({ name }) => name),
      );
    }
    if (keyword.kind === 'latest') {
      const latest = await this.iterations.findLatest(session, keyword.back);
      if (latest) return latest;
      throw keyword.back === 0 ? emptySession(session) : tooFarBack(session, keyword.back);
    }
    if (session.currentIndex === null) throw emptySession(session);
    const current = await this.iterations.get(session, session.currentIndex);
    if (keyword.kind === 'current') return current;
    if (current.parentIndex === null) throw noParent(session, current.index);
    return this.iterations.get(session, current.parentIndex);
  }

  private async byText(
    session: Session,
    { text, quoted }: TextReference,
    exclude?: number,
  ): Promise<ResolutionDto> {
    const index = this.promptIndex.open(session.key, (places) => this.places.outlines(places));
    const query = parseQuery(text, quoted);
    const [best, ...ties] = await bestMatches(index, query, exclude);
    // A query string cannot tell the number 1.5 from the text of "SD 1.5".
    if (!quoted && FRACTION.test(text) && best?.score !== 1) throw notWhole(text);
    if (!best) {
      const [words, labels] = await Promise.all([
        nearestWords(index, query),
        this.labels.list(session),
      ]);
      throw noMatch(session, text, {
        nearestWords: words,
        labels: labels.map(({ name }) => name),
        exclude,
      });
    }
    const resolution = resolved(
      'substring',
      best,
      ties.map((tie) => alternative(tie, tie.score)),
    );
    resolution.iteration.matchInfo = toMatchInfo(best.score);
    resolution.ambiguous ||= best.score < WEAK_SCORE;
    return resolution;
  }
}

function resolved(
  referenceType: ResolutionDto['referenceType'],
  { index, prompt, dimensions, timestamp }: IterationOutline,
  alternatives: AlternativeDto[] = [],
): ResolutionDto {
  return {
    resolvedIndex: index,
    referenceType,
    iteration: { index, prompt, dimensions, timestamp: timestamp.toISOString() },
    ambiguous: alternatives.length > 0,
    alternatives,
  };
}

function alternative({ index, prompt }: IterationOutline, matchScore: number): AlternativeDto {
  return { index, prompt, matchScore };
}
