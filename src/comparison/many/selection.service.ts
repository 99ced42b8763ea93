import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { SessionIteration } from '../iteration-pair.js';
import type { Reference } from './many.dto.js';

export interface SelectedIteration extends SessionIteration {
  /** Set if the reference is ambiguous: the others that it fits. */
  alternatives?: number[];
}

interface ResolvedReference {
  reference: Reference;
  sessionId: string;
  index: number;
  ambiguous: boolean;
  alternatives: number[];
}

/** Turns references into as many different iterations. */
@Injectable()
export class SelectionService {
  constructor(
    private readonly resolution: ResolutionService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
  ) {}

  select(sessionId: string, references: Reference[]): Promise<SelectedIteration[]> {
    return this.sessions.read(sessionId, () => this.selectOnce(sessionId, references));
  }

  private async selectOnce(
    sessionId: string,
    references: Reference[],
  ): Promise<SelectedIteration[]> {
    const choices: ResolvedReference[] = [];
    for (const reference of references) choices.push(await this.choose(sessionId, reference));

    // When two references resolve to one iteration, the more ambiguous one takes its next match.
    const settled: ResolvedReference[] = [];
    const leastAmbiguousFirst = choices.toSorted(
      (a, b) => a.alternatives.length - b.alternatives.length,
    );
    for (const choice of leastAmbiguousFirst) {
      const taken = settled.filter((other) => other.sessionId === choice.sessionId);
      const conflict = taken.find(({ index }) => index === choice.index);
      if (conflict)
        Object.assign(choice, await this.chooseAnother(sessionId, choice, conflict, taken));
      settled.push(choice);
    }

    const selected: SelectedIteration[] = [];
    for (const { sessionId: id, index, ambiguous, alternatives } of choices) {
      const iteration = await this.iterations.get(await this.sessions.get(id), index);
      selected.push({ ...iteration, sessionId: id, ...(ambiguous && { alternatives }) });
    }
    return selected;
  }

  private async choose(
    sessionId: string,
    reference: Reference,
    exclude?: number,
  ): Promise<ResolvedReference> {
    const found = await this.resolution.locate(sessionId, { reference, exclude });
    return {
      reference,
      sessionId: found.sessionId,
      index: found.resolvedIndex,
      ambiguous: found.ambiguous,
      alternatives: found.alternatives.map(({ index }) => index),
    };
  }

  private async chooseAnother(
    sessionId: string,
    choice: ResolvedReference,
    conflict: ResolvedReference,
    taken: ResolvedReference[],
  ): Promise<ResolvedReference> {
    const { reference } = choice;
    const again =
      choice.alternatives.length > 0
        ? await this.choose(sessionId, reference, conflict.index)
        : undefined;
    const [index, ...alternatives] = (again ? [again.index, ...again.alternatives] : []).filter(
      (each) => taken.every((other) => other.index !== each),
    );
    if (again && index !== undefined) return { ...again, index, alternatives };
    throw new PentimentoError(
      'SAME_ITERATION',
      `'${conflict.reference}' and '${reference}' are both iteration ${conflict.index}; name two different iterations.`,
    );
  }
}
