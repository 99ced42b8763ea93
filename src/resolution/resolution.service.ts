import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iterations/iteration.js';
import { IterationsService } from '../sessions/iterations/iterations.service.js';
import { LabelsService } from '../sessions/labels/labels.service.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { AncestryService } from '../sessions/tree/ancestry.service.js';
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
const NUMBER = /^\d+$/;
const FRACTION = /^[+-]?\d*\.\d+$/;

/** Parses a reference, and resolves it by its position or else by what it describes. */
@Injectable()
export class ResolutionService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly labels: LabelsService,
    private readonly ancestry: AncestryService,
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
    const { position, history, text, quoted } = said.query;
    if (session.iterationCount === 0) throw emptySession(session);
    if (position) {
      const isPlain = !position.prefersPrompt && !history;
      const named = isPlain ? undefined : await this.byLabelOrText(session, position, said);
      return named ?? this.atPosition(session, position, said.query);
    }
    if (quoted ?? !FRACTION.test(text)) return this.descriptions.resolve(session, said);
    // A query string cannot tell the number 1.5 from the text of "SD 1.5".
    const literal = await this.descriptions.literally(session, said);
    if (literal) return literal;
    throw notWhole(text);
  }

  /** Words such as "v3" name a position only if no label or prompt has them. A bare number always does. */
  private async byLabelOrText(
    session: Session,
    { prefersPrompt }: Position,
    said: ParsedReference,
  ): Promise<ResolutionDto | undefined> {
    const { query } = said;
    const labels = prefersPrompt ? await this.labels.list(session) : [];
    const [label] = labels
      .filter(({ name }) => !NUMBER.test(name) && spaced(query.text).includes(spaced(name)))
      .sort((one, other) => other.name.length - one.name.length);
    if (label) return this.atPosition(session, { kind: 'label', label: label.name }, query);
    const passages = query.passages.filter(({ tokens }) => !NUMBER.test(tokens.join()));
    return this.descriptions.literally(session, { ...said, query: { ...query, passages } });
  }

  private async atPosition(
    session: Session,
    position: Position,
    { history }: Query,
  ): Promise<ResolutionDto> {
    let iteration = await this.byPosition(session, position);
    const understood = explainPosition(position, history);
    for (const { steps, byParents } of history?.hops.toReversed() ?? []) {
      const tree = await this.ancestry.treeOf(session);
      const index = tree[byParents ? 'walk' : 'stepFrom'](
        iteration.index,
        steps,
        session.iterationCount,
      );
      if (index === undefined)
        throw (byParents ? noRelative : noNeighbour)(session, iteration.index, steps);
      iteration = await this.iterations.get(session, index);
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
    return this.iterations.get(session, current.parentIndex);
  }
}

function spaced(text: string): string {
  const words = tokenize(text).filter((token) => token !== '-');
  return ` ${words.join(' ')} `;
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
