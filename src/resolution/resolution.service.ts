import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iterations/iteration.js';
import { IterationsService } from '../sessions/iterations/iterations.service.js';
import { LabelsService } from '../sessions/labels/labels.service.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { DescribeService } from './describe.service.js';
import type { IterationChoice } from './dto/iteration-choice.dto.js';
import type { ResolutionDto, ResolveQuery } from './dto/resolution.dto.js';
import { notWhole, parseReference } from './parse/parse-query.js';
import type { Position, Query } from './parse/query.js';
import { explainPosition } from './plan/explain.js';
import type { ParsedReference } from './rank/find-described.js';
import {
  ambiguousReference,
  noNeighbour,
  noParent,
  noRelative,
  otherSession,
  tooFarBack,
  unknownLabel,
} from './resolution-errors.js';
import { alternative, resolved } from './resolution.presenter.js';
import { SessionNames } from './session-names.repository.js';
import { tokenize } from './text/tokens.js';

/** "version 3" is as likely to count from 1 as from 0. */
const EVEN_CHANCE = 0.5;
const FRACTION = /^[+-]?\d*\.\d+$/;

/** Parses a reference, and resolves it by its position or else by what it describes. */
@Injectable()
export class ResolutionService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly labels: LabelsService,
    private readonly descriptions: DescribeService,
    private readonly names: SessionNames,
  ) {}

  async resolve(sessionId: string, input: ResolveQuery): Promise<ResolutionDto> {
    const said = await this.parse(sessionId, input);
    const named = await this.sessionOf(said, sessionId);
    if (named !== sessionId) throw otherSession(await this.sessions.get(sessionId), named);
    return this.answer(sessionId, said);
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
    input: ResolveQuery,
  ): Promise<ResolutionDto & { sessionId: string }> {
    const said = await this.parse(sessionId, input);
    const named = await this.sessionOf(said, sessionId);
    return { sessionId: named, ...(await this.answer(named, said)) };
  }

  private async parse(
    sessionId: string,
    { reference, exclude, timeZone }: ResolveQuery,
  ): Promise<ParsedReference> {
    const clock = { now: new Date(), timeZone };
    try {
      return { query: parseReference(reference, clock), clock, exclude };
    } catch (error) {
      // That there is no such session is the first thing to tell.
      await this.sessions.get(sessionId);
      throw error;
    }
  }

  private async sessionOf({ query }: ParsedReference, given: string): Promise<string> {
    return query.sessionId === undefined ? given : this.names.idOf(query.sessionId);
  }

  private answer(sessionId: string, said: ParsedReference): Promise<ResolutionDto> {
    return this.sessions.read(sessionId, (session) => this.answerIn(session, said));
  }

  private async answerIn(session: Session, said: ParsedReference): Promise<ResolutionDto> {
    const { query } = said;
    const { position, history, text, quoted } = query;
    if (session.iterationCount === 0) throw emptySession(session);
    if (!position && (quoted ?? !FRACTION.test(text)))
      return this.descriptions.resolve(session, said);
    if (!position) {
      // A query string cannot tell the number 1.5 from the text of "SD 1.5".
      const literal = await this.descriptions.literally(session, said);
      if (literal) return literal;
      throw notWhole(text);
    }
    if (!position.prefersPrompt && !history) return this.atPosition(session, position, query);

    // In "show me 3" a prompt's 3 is no rival, as its "v3" is in "show me v3".
    const passages = query.passages.filter(({ tokens }) => !/^\d+$/.test(tokens.join()));
    const labels = position.prefersPrompt ? await this.labels.list(session) : [];
    const spaced = (words: string): string =>
      ` ${tokenize(words)
        .filter((token) => token !== '-')
        .join(' ')} `;
    const [label] = labels
      .filter(({ name }) => !/^\d+$/.test(name) && spaced(text).includes(spaced(name)))
      .sort((one, other) => other.name.length - one.name.length);
    if (label) return this.atPosition(session, { kind: 'label', label: label.name }, query);
    const literal = await this.descriptions.literally(session, {
      ...said,
      query: { ...query, passages },
    });
    return literal ?? this.atPosition(session, position, query);
  }

  private async atPosition(
    session: Session,
    position: Position,
    { history }: Query,
  ): Promise<ResolutionDto> {
    let iteration = await this.byPosition(session, position);
    const understood = explainPosition(position, history);
    for (const { steps, byParents } of history?.hops.toReversed() ?? []) {
      if (!byParents) iteration = await this.neighbourOf(session, iteration.index, steps);
      else
        for (let left = -steps; left > 0; left--)
          iteration = await this.parentOf(session, iteration);
    }
    if (history || position.kind !== 'index') return resolved('keyword', iteration, understood);
    const countedFromOne = await this.iterations.findMany(
      session,
      position.version ? [position.index - 1] : [],
    );
    const alternatives = [...countedFromOne.values()].map((other) =>
      alternative(other, EVEN_CHANCE),
    );
    return resolved('index', iteration, understood, alternatives);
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
    return this.parentOf(session, current);
  }

  private parentOf(session: Session, { index, parentIndex }: Iteration): Promise<Iteration> {
    if (parentIndex === null) throw noRelative(session, index, -1);
    return this.iterations.get(session, parentIndex);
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
