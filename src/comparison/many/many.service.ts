import { Injectable } from '@nestjs/common';
import { PublicAddress } from '../../platform/config/public-address.js';
import { codeOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { ComparisonService } from '../comparison.service.js';
import type { WorkflowDiff } from '../diff/workflow-diff.js';
import type { SessionIteration } from '../iteration-pair.js';
import { WorkerPool } from '../worker-pool.service.js';
import { WorkflowsService } from '../workflows.service.js';
import { MIN_REFERENCES, type ManyDto, type Reference } from './many.dto.js';

interface SelectedIteration extends SessionIteration {
  reference: Reference;
  /** Set if the reference is ambiguous: the others that it fits. */
  alternatives?: number[];
}

type Choice = Pick<SelectedIteration, 'reference' | 'sessionId' | 'index' | 'alternatives'>;

/** Several iterations, and what varies among them. */
export interface Lineup extends Pick<ManyDto, 'items' | 'varying' | 'warnings'> {
  /** The session that was asked, which some of them may not be in. */
  sessionId: string;
  iterations: SelectedIteration[];
}

@Injectable()
export class ManyService {
  constructor(
    private readonly resolution: ResolutionService,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly comparisons: ComparisonService,
    private readonly workflows: WorkflowsService,
    private readonly pool: WorkerPool,
    private readonly address: PublicAddress,
  ) {}

  async lineUp(sessionId: string, references: Reference[]): Promise<Lineup> {
    const selection = await this.select(sessionId, references);
    const { iterations } = selection;
    const workflows = await this.diffWorkflows(iterations);
    const changes = workflows.map((workflow) => workflow?.changes);
    const variations = await this.pool.run('findVariations', iterations, changes);
    const items = iterations.map(
      ({ reference, sessionId: id, index, rating, note, alternatives }, at) => ({
        reference,
        sessionId: id,
        index,
        values: variations.values[at] ?? {},
        ...(rating !== 0 && { rating }),
        ...(note !== null && { note }),
        ...(alternatives && { ambiguous: true, alternatives }),
      }),
    );
    const warnings = new Set(
      [selection, variations, ...workflows].flatMap((each) => each?.warnings ?? []),
    );
    return { sessionId, iterations, items, varying: variations.varying, warnings: [...warnings] };
  }

  async present({ sessionId, iterations, items, varying, warnings }: Lineup): Promise<ManyDto> {
    const [first, second, third] = iterations;
    const differences =
      first && second && !third ? await this.comparisons.differences([first, second]) : undefined;
    const ids = items.map(({ sessionId: id, index }) =>
      id === sessionId ? index : `${id}:${index}`,
    );
    const viewUrl = this.address.pageLink(`/sessions/${sessionId}?many=${ids.join()}`);
    return { items, varying, differences, warnings, viewUrl };
  }

  /** An erased one is left out with a warning, as long as there are still two to compare. */
  private select(
    sessionId: string,
    references: Reference[],
  ): Promise<Pick<Lineup, 'iterations' | 'warnings'>> {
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

  /** Diffs each workflow against that of the first iteration that has one. */
  private async diffWorkflows(all: SelectedIteration[]): Promise<(WorkflowDiff | undefined)[]> {
    for (const base of all) {
      if (!(await this.workflows.diff(base, base))) continue;
      return Promise.all(all.map((other) => this.workflows.diff(base, other)));
    }
    return [];
  }
}
