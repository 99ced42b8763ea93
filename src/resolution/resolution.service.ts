import { Injectable } from '@nestjs/common';
import { codeOf } from '../platform/errors/failure.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { emptySession } from '../sessions/session-errors.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { DescribeService } from './describe.service.js';
import type { IterationChoice } from './dto/iteration-choice.dto.js';
import type { ResolutionDto, ResolveQuery } from './dto/resolution.dto.js';
import { notWhole, parseReference } from './parse/parse-query.js';
import type { Nested } from './parse/query.js';
import { explainRange } from './plan/explain.js';
import { PositionService } from './position.service.js';
import type { ParsedReference } from './rank/find-described.js';
import { ambiguousReference, otherSession } from './resolution-errors.js';
import { SessionNames } from './session-names.repository.js';

const FRACTION = /^[+-]?\d*\.\d+$/;

/** Parses a reference, and resolves it by its position or else by what it describes. */
@Injectable()
export class ResolutionService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly positions: PositionService,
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
    const { position, nested, text, quoted } = said.query;
    if (session.iterationCount === 0) throw emptySession(session);
    if (nested && !position) return this.byNested(session, nested, said);
    if (position) return this.positions.resolve(session, position, said);
    if (quoted ?? !FRACTION.test(text)) return this.descriptions.resolve(session, said);
    // A query string cannot tell the number 1.5 from the text of "SD 1.5".
    const literal = await this.descriptions.literally(session, said);
    if (literal) return literal;
    throw notWhole(text);
  }

  /** If its parts find nothing, the whole may still be a guess: "the original cake, before I ruined it". */
  private async byNested(
    session: Session,
    nested: Nested,
    said: ParsedReference,
  ): Promise<ResolutionDto> {
    try {
      return (
        (await this.descriptions.literally(session, said)) ??
        (await this.inParts(session, nested, said))
      );
    } catch (error) {
      if (codeOf(error) !== 'NO_MATCH') throw error;
      return { ...(await this.descriptions.resolve(session, said)), ambiguous: true };
    }
  }

  /** The answer is a guess if the reference that it counts from is one. */
  private async inParts(
    session: Session,
    nested: Nested,
    said: ParsedReference,
  ): Promise<ResolutionDto> {
    const { clock } = said;
    const query = parseReference('anchor' in nested ? nested.anchor : nested.limit, clock);
    const { resolvedIndex: index, ambiguous } = await this.answerIn(session, { query, clock });
    if ('anchor' in nested) {
      const position = { kind: 'index', index, version: false } as const;
      const found = await this.positions.stepFrom(session, position, said.query);
      return { ...found, ambiguous: found.ambiguous || ambiguous };
    }
    const within = nested.side === 'before' ? { to: index } : { from: index };
    const subject = { ...said, query: parseReference(nested.subject, clock), within };
    const found = await this.descriptions.resolve(session, subject);
    const understood = `${found.understood} ${explainRange(within)}`;
    return { ...found, ambiguous: found.ambiguous || ambiguous, understood };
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
