import { Injectable } from '@nestjs/common';
import { PublicAddress } from '../../platform/config/public-address.js';
import { ComparisonService } from '../comparison.service.js';
import type { WorkflowDiff } from '../diff/workflow-diff.js';
import { WorkerPool } from '../worker-pool.service.js';
import { WorkflowsService } from '../workflows.service.js';
import type { ManyDto, Reference } from './many.dto.js';
import { SelectionService, type SelectedIteration } from './selection.service.js';

/** Several iterations, and what varies among them. */
export interface Lineup extends Pick<ManyDto, 'items' | 'varying' | 'warnings'> {
  /** The session that was asked, which some of them may not be in. */
  sessionId: string;
  iterations: SelectedIteration[];
}

@Injectable()
export class ManyService {
  constructor(
    private readonly selections: SelectionService,
    private readonly comparisons: ComparisonService,
    private readonly workflows: WorkflowsService,
    private readonly pool: WorkerPool,
    private readonly address: PublicAddress,
  ) {}

  async lineUp(sessionId: string, references: Reference[]): Promise<Lineup> {
    const selection = await this.selections.select(sessionId, references);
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
    const page = `/sessions/${sessionId}?many=${ids.join()}`;
    const viewUrl = this.address.pageLink(page);
    return { items, varying, differences, warnings, viewUrl };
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
