import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { parseReference, type Position, type RelativeReference } from '../matching/reference.js';
import { roundScore, WEIGHT } from '../matching/weights.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iteration.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { LabelsService } from '../sessions/labels.service.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import type { ResolutionDto, ResolveQuery } from './dto/resolution.dto.js';
import type { IterationChoice } from './dto/iteration-choice.dto.js';
import {
  ambiguousReference,
  noNeighbour,
  noParent,
  tooFarBack,
  unknownLabel,
} from './resolution-errors.js';
import { alternative, resolved, resolvedByText } from './resolution.presenter.js';
import { TextResolutionService } from './text-resolution.service.js';

/** "version 3" is as likely to count from 1 as from 0. */
const EVEN_CHANCE = 0.5;

@Injectable()
export class ResolutionService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly labels: LabelsService,
    private readonly texts: TextResolutionService,
  ) {}

  async resolve(sessionId: string, { reference, exclude }: ResolveQuery): Promise<ResolutionDto> {
    const session = await this.sessions.get(sessionId);
    const parsed = parseReference(reference);
    if (session.iterationCount === 0) throw emptySession(session);
    if (parsed.kind === 'text') return this.texts.resolve(session, parsed, exclude);
    if (parsed.kind === 'relative') {
      const literal = await this.texts.resolveLiterally(session, parsed, exclude);
      return literal ?? this.byRelation(session, parsed);
    }
    if (parsed.kind === 'index') return this.byIndex(session, parsed.index, parsed.version);
    return resolved('keyword', await this.byPosition(session, parsed));
  }

  /** The index that a tool's caller chose. A reference that is ambiguous gives its best match. */
  async indexToRead(choice: IterationChoice): Promise<number> {
    const reference = referenceOf(choice);
    if (typeof reference === 'number' && choice.reference === undefined) return reference;
    return (await this.resolve(choice.sessionId, { reference })).resolvedIndex;
  }

  /** The same for a tool that changes something, and so must not guess. */
  async indexToWrite(choice: IterationChoice): Promise<number> {
    const reference = referenceOf(choice);
    if (typeof reference === 'number' && choice.reference === undefined) return reference;
    const resolution = await this.resolve(choice.sessionId, { reference });
    if (resolution.ambiguous) throw ambiguousReference(reference, resolution);
    return resolution.resolvedIndex;
  }

  /** Like `resolve`, for a call that can take an iteration of another session: `session:castle 3`. */
  async locate(
    sessionId: string,
    query: ResolveQuery,
  ): Promise<ResolutionDto & { sessionId: string }> {
    const named = /^\s*session:(\S+)\s+(.+)$/s.exec(String(query.reference));
    const [, id = sessionId, reference = query.reference] = named ?? [];
    return { sessionId: id, ...(await this.resolve(id, { ...query, reference })) };
  }

  private async byIndex(session: Session, index: number, version: boolean): Promise<ResolutionDto> {
    const iteration = await this.iterations.get(session, index);
    const countedFromOne = await this.iterations.findMany(session, version ? [index - 1] : []);
    const alternatives = [...countedFromOne.values()].map((other) =>
      alternative(other, EVEN_CHANCE),
    );
    return resolved('index', iteration, alternatives);
  }

  private async byPosition(session: Session, position: Position): Promise<Iteration> {
    if (position.kind === 'index') return this.iterations.get(session, position.index);
    if (position.kind === 'first') return this.iterations.get(session, 0);
    if (position.kind === 'label') {
      const labels = await this.labels.list(session);
      const label = labels.find(({ name }) => name === position.label);
      if (label) return this.iterations.get(session, label.iterationIndex);
      throw unknownLabel(
        session,
        position.label,
        labels.map(({ name }) => name),
      );
    }
    if (position.kind === 'latest') {
      const latest = await this.iterations.findLatest(session, position.back);
      if (latest) return latest;
      throw position.back === 0 ? emptySession(session) : tooFarBack(session, position.back);
    }
    if (session.currentIndex === null) throw emptySession(session);
    const current = await this.iterations.get(session, session.currentIndex);
    if (position.kind === 'current') return current;
    if (current.parentIndex === null) throw noParent(session, current.index);
    return this.iterations.get(session, current.parentIndex);
  }

  private async byRelation(session: Session, reference: RelativeReference): Promise<ResolutionDto> {
    const { anchor, steps, from, doubtful } = reference;
    if (anchor.kind !== 'text') {
      const { index } = await this.byPosition(session, anchor);
      return resolved('keyword', await this.neighbourOf(session, index, steps));
    }
    const { index, score } = await this.texts.findAnchor(session, anchor, from);
    const weight = doubtful ? WEIGHT.longShot : WEIGHT.filler;
    return resolvedByText(
      await this.neighbourOf(session, index, steps),
      roundScore(score * weight),
    );
  }

  private async neighbourOf(session: Session, index: number, steps: number): Promise<Iteration> {
    const neighbour = await this.iterations.findStepsFrom(session, index, steps);
    if (neighbour) return neighbour;
    throw noNeighbour(session, index, steps);
  }
}

function referenceOf({ iterationIndex, reference }: IterationChoice): string | number {
  const [only, other] = [iterationIndex, reference].flatMap((given) => given ?? []);
  if (only !== undefined && other === undefined) return only;
  throw new PentimentoError(
    'VALIDATION_FAILED',
    only === undefined
      ? 'iterationIndex is required, or a reference in its place.'
      : 'Give iterationIndex or reference, not both.',
  );
}
