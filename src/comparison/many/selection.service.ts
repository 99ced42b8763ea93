import { Injectable } from '@nestjs/common';
import { codeOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { SessionIteration } from '../iteration-pair.js';
import { MIN_REFERENCES, type Reference } from './many.dto.js';

export interface SelectedIteration extends SessionIteration {
  reference: Reference;
  /** Set if the reference is ambiguous: the others that it fits. */
  alternatives?: number[];
}

interface Selection {
  iterations: SelectedIteration[];
  warnings: string[];
}

type Choice = Pick<SelectedIteration, 'reference' | 'sessionId' | 'index' | 'alternatives'>;

/** Resolves each reference to a different iteration. */
@Injectable()
export class SelectionService {
  constructor(
    private readonly resolution: ResolutionService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
  ) {}

  /** An erased one is left out with a warning, as long as there are still two to compare. */
  select(sessionId: string, references: Reference[]): Promise<Selection> {
    return this.sessions.read(sessionId, async () => {
      const choices: Choice[] = [];
      const warnings: string[] = [];
      for (const reference of references) {
        try {
          choices.push(await this.choose(sessionId, reference));
        } catch (error) {
          const hasOneToSpare = references.length - warnings.length > MIN_REFERENCES;
          if (codeOf(error) !== 'ITERATION_ERASED' || !hasOneToSpare) throw error;
          warnings.push(`'${reference}' names an iteration that was erased, and is left out.`);
        }
      }
      await this.makeDistinct(sessionId, choices);

      const iterations: SelectedIteration[] = [];
      for (const choice of choices) {
        const session = await this.sessions.get(choice.sessionId);
        iterations.push({ ...(await this.iterations.get(session, choice.index)), ...choice });
      }
      return { iterations, warnings };
    });
  }

  private async choose(sessionId: string, reference: Reference, exclude?: number): Promise<Choice> {
    const found = await this.resolution.locate(sessionId, { reference, exclude });
    const alternatives = found.ambiguous ? found.alternatives.map(({ index }) => index) : undefined;
    return { reference, sessionId: found.sessionId, index: found.resolvedIndex, alternatives };
  }

  /** When two references resolve to one iteration, the more ambiguous one takes its next match. */
  private async makeDistinct(sessionId: string, choices: Choice[]): Promise<void> {
    const countOf = ({ alternatives = [] }: Choice): number => alternatives.length;
    const surestFirst = choices.toSorted((a, b) => countOf(a) - countOf(b));
    for (const [at, choice] of surestFirst.entries()) {
      const taken = surestFirst.slice(0, at).filter((each) => each.sessionId === choice.sessionId);
      const rival = taken.find(({ index }) => index === choice.index);
      if (!rival) continue;
      const again =
        countOf(choice) > 0 && (await this.choose(sessionId, choice.reference, rival.index));
      const matches = again ? [again.index, ...(again.alternatives ?? [])] : [];
      const [index, ...rest] = matches.filter((one) => taken.every((each) => each.index !== one));
      if (!again || index === undefined) {
        throw new PentimentoError(
          'SAME_ITERATION',
          `'${rival.reference}' and '${choice.reference}' are both iteration ${rival.index}; name two different iterations.`,
        );
      }
      Object.assign(choice, { index, alternatives: again.alternatives && rest });
    }
  }
}
