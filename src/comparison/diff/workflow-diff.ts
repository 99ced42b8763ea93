import type { WorkflowGraph } from '../../generators/workflow-graph.js';
import type { WorkflowChangeDto } from '../dto/recipe-changes.dto.js';
import { findGraphEdits, type GraphEdit } from './workflow/find-edits.js';
import { linkGraph } from './workflow/linked-graph.js';
import { Pairing, STRATEGIES } from './workflow/pair-nodes.js';
import { ChangeWriter } from './workflow/workflow-change.js';

/** In a larger graph, nodes are paired in one way only. */
const MAX_SEARCHED_NODES = 2_000;
const MAX_WORKFLOW_CHANGES = 200;

export interface WorkflowDiff {
  /** In the order in which the nodes run. Undefined if the graphs could not be compared. */
  changes?: WorkflowChangeDto[];
  /** What the list may lack. */
  warnings: string[];
}

/** Every difference between two graphs, one entry for each edit. */
export function diffWorkflows(from: WorkflowGraph, to: WorkflowGraph): WorkflowDiff {
  const isAcrossForms = from.form !== to.form;
  if (isAcrossForms && [from.form, to.form].includes('invokeai')) {
    return { warnings: ['The workflows are from different programs, and were not compared.'] };
  }
  const [olds, news] = [linkGraph(from), linkGraph(to)];
  const isTooLarge = Math.max(olds.length, news.length) > MAX_SEARCHED_NODES;

  let best: GraphEdit[] | undefined;
  for (const strategy of isTooLarge ? STRATEGIES.slice(0, 1) : STRATEGIES) {
    const edits = findGraphEdits(
      olds,
      news,
      new Pairing(olds, news, strategy).run(),
      isAcrossForms,
    );
    if (!best || edits.length <= 1 || costOf(edits) < costOf(best)) best = edits;
    if (best.length <= 1 || best.every(({ kind }) => kind === 'value')) break;
  }
  const edits = (best ?? []).sort((a, b) => a.vertex.position - b.vertex.position);

  const warnings: string[] = [];
  if (isTooLarge) {
    warnings.push(
      `A workflow has over ${MAX_SEARCHED_NODES.toLocaleString('en')} nodes, so one edit may be listed as several changes.`,
    );
  }
  if (edits.length > MAX_WORKFLOW_CHANGES) {
    warnings.push(
      `Only the first ${MAX_WORKFLOW_CHANGES} of ${edits.length.toLocaleString('en')} workflow changes are listed.`,
    );
  }
  if (isAcrossForms) {
    warnings.push(
      "One file holds only the editor's form of its workflow, so inputs that only one form records were not compared.",
    );
  }
  const writer = new ChangeWriter(olds, news);
  const changes = edits.slice(0, MAX_WORKFLOW_CHANGES).map((edit) => writer.write(edit));
  return { changes, warnings };
}

/** Related nodes add to the cost, or replacing the whole graph would be the cheapest diff. */
function costOf(edits: GraphEdit[]): number {
  return edits.reduce((sum, { relatedNodes }) => sum + 1 + relatedNodes.length / 2, 0);
}
