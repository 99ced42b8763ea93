import { Injectable } from '@nestjs/common';
import { PublicAddress } from '../../platform/config/public-address.js';
import { ComparisonService } from '../comparison.service.js';
import { DiffPool } from '../diff-pool.service.js';
import type { Variations } from '../diff/variations.js';
import type { WorkflowDiff } from '../diff/workflow-diff.js';
import type { DifferencesDto } from '../dto/differences.dto.js';
import { WorkflowsService } from '../history/workflows.service.js';
import type { ManyDto, Reference } from './many.dto.js';
import { SelectionService, type SelectedIteration } from './selection.service.js';

/** Several iterations, and what varies among them. */
export interface Lineup extends Variations {
  /** The session that was asked, which some of them may not be in. */
  sessionId: string;
  selected: SelectedIteration[];
}

@Injectable()
export class ManyService {
  constructor(
    private readonly selections: SelectionService,
    private readonly comparisons: ComparisonService,
    private readonly workflows: WorkflowsService,
    private readonly pool: DiffPool,
    private readonly address: PublicAddress,
  ) {}

  async lineUp(sessionId: string, references: Reference[]): Promise<Lineup> {
    const selected = await this.selections.select(sessionId, references);
    const workflows = await this.diffWorkflows(selected);
    const variations = await this.pool.run(
      'findVariations',
      selected.map(({ iteration }) => iteration),
      workflows.map((workflow) => workflow?.changes),
    );
    const warnings = new Set([variations, ...workflows].flatMap((each) => each?.warnings ?? []));
    return { ...variations, warnings: [...warnings], sessionId, selected };
  }

  async present({ sessionId, selected, varying, values, warnings }: Lineup): Promise<ManyDto> {
    const items = selected.map(({ sessionId: id, iteration: { index }, alternatives }, at) => ({
      sessionId: id,
      index,
      values: values[at] ?? {},
      ...(alternatives && { ambiguous: true, alternatives }),
    }));
    const ids = items.map(({ sessionId: id, index }) =>
      id === sessionId ? index : `${id}:${index}`,
    );
    const page = `/sessions/${sessionId}?many=${ids.join()}`;
    return {
      items,
      varying,
      differences: await this.differencesOfTwo(selected),
      warnings,
      viewUrl: this.address.isListening ? this.address.link(page) : undefined,
    };
  }

  /** Diffs each workflow against that of the first iteration that has one. */
  private async diffWorkflows(
    selected: SelectedIteration[],
  ): Promise<(WorkflowDiff | undefined)[]> {
    for (const base of selected) {
      if (!(await this.workflows.diff(base, base))) continue;
      return Promise.all(selected.map((other) => this.workflows.diff(base, other)));
    }
    return [];
  }

  private async differencesOfTwo([a, b, third]: SelectedIteration[]): Promise<
    DifferencesDto | undefined
  > {
    if (!a || !b || third) return undefined;
    const session = { id: a.sessionId };
    const session2 = b.sessionId === a.sessionId ? session : { id: b.sessionId };
    return this.comparisons.differences({
      session,
      session2,
      first: a.iteration,
      second: b.iteration,
    });
  }
}
