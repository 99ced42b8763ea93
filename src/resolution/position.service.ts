import { Injectable } from '@nestjs/common';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iterations/iteration.js';
import { IterationsService } from '../sessions/iterations/iterations.service.js';
import { LabelsService } from '../sessions/labels/labels.service.js';
import { emptySession } from '../sessions/session-errors.js';
import { AncestryService } from '../sessions/tree/ancestry.service.js';
import { DescribeService } from './describe.service.js';
import type { ResolutionDto } from './dto/resolution.dto.js';
import type { Position, Query } from './parse/query.js';
import { explainPosition } from './plan/explain.js';
import type { ParsedReference } from './rank/find-described.js';
import {
  noNeighbour,
  noParent,
  noRelative,
  tooFarBack,
  unknownLabel,
} from './resolution-errors.js';
import { alternative, resolved } from './resolution.presenter.js';
import { tokenize } from './text/tokens.js';

/** "version 3" is as likely to count from 1 as from 0. */
const EVEN_CHANCE = 0.5;
const NUMBER = /^\d+$/;

/** Answers a reference that names a place: an index, a keyword or a label, or steps from one. */
@Injectable()
export class PositionService {
  constructor(
    private readonly iterations: IterationsService,
    private readonly labels: LabelsService,
    private readonly ancestry: AncestryService,
    private readonly descriptions: DescribeService,
  ) {}

  async resolve(
    session: Session,
    position: Position,
    said: ParsedReference,
  ): Promise<ResolutionDto> {
    const isPlain = !position.prefersPrompt && !said.query.history;
    const named = isPlain ? undefined : await this.byLabelOrText(session, position, said);
    return named ?? this.stepFrom(session, position, said.query);
  }

  /** Goes from a position by the steps of the query, if it has any. */
  async stepFrom(session: Session, position: Position, query: Query): Promise<ResolutionDto> {
    const { history, unapplied } = query;
    let iteration = await this.byPosition(session, position);
    const understood = explainPosition(position, query);
    for (const { steps, byParents } of history?.hops.toReversed() ?? []) {
      const tree = await this.ancestry.treeOf(session);
      const move = byParents ? 'walk' : 'stepFrom';
      const index = tree[move](iteration.index, steps, session.iterationCount);
      if (index === undefined)
        throw (byParents ? noRelative : noNeighbour)(session, iteration.index, steps);
      iteration = await this.iterations.get(session, index);
    }
    // An iteration may have several children.
    const isGuess =
      unapplied.length > 0 ||
      history?.hops.some(({ steps, byParents }) => byParents && steps > 0) === true;
    if (history || isGuess || position.kind !== 'index')
      return { ...resolved('keyword', iteration, understood), ambiguous: isGuess };
    const countedFromOne = position.version ? [position.index - 1] : [];
    const others = await this.iterations.findMany(session, countedFromOne);
    const alternatives = [...others.values()].map((other) => alternative(other, EVEN_CHANCE));
    return resolved('index', iteration, understood, alternatives);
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
    if (label) return this.stepFrom(session, { kind: 'label', label: label.name }, query);
    const passages = query.passages.filter(({ tokens }) => !NUMBER.test(tokens.join()));
    return this.descriptions.literally(session, { ...said, query: { ...query, passages } });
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
