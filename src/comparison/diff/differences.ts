import type { FullRecipe } from '../../generators/recipe.js';
import type { DifferencesDto } from '../dto/differences.dto.js';
import { summariseChange } from './change-line.js';
import { findChange, type ChangeContext } from './change.js';
import { findInstructions } from './instructions.js';
import { diffPrompts, findEdits, listEdits, quickEdits } from './prompt-diff.js';
import { warningsFor, type PictureLikeness } from './warnings.js';
import type { WorkflowDiff } from './workflow-diff.js';

/** From a parent to its child, in one short line: `added "fog"; seed 1 → 2`. */
export function describeChange(
  parent: FullRecipe,
  child: FullRecipe,
  workflow?: WorkflowDiff,
): string {
  const instructions = findInstructions([[parent], [parent, child]]);
  return summariseChange(findChange(parent, child, { workflow, instructions }, quickEdits)).line;
}

/** All differences between two iterations except their pixels. `line` is for a timeline. */
export function findDifferences(
  from: FullRecipe,
  to: FullRecipe,
  pictures: PictureLikeness,
  context: ChangeContext = {},
): DifferencesDto & { line: string } {
  const { edits, detail } = diffPrompts(from.prompt, to.prompt);
  const change = findChange(from, to, context, (old, current) =>
    old === from.prompt && current === to.prompt ? edits : findEdits(old, current),
  );
  const { negativePrompt, revisedPrompt, parameters, workflow } = change;

  return {
    promptChanged: from.prompt !== to.prompt,
    promptDiff: listEdits(edits),
    dimensionsChanged: change.isResized,
    dimensionsDetail: {
      width: { from: from.dimensions.width, to: to.dimensions.width },
      height: { from: from.dimensions.height, to: to.dimensions.height },
    },
    parametersChanged: parameters.length > 0,
    // Unlike assignment, fromEntries makes `__proto__` an ordinary key.
    parametersDetail: Object.fromEntries(
      parameters.map((entry) => [entry.path, { from: entry.from ?? null, to: entry.to ?? null }]),
    ),
    promptDetail: detail,
    ...(negativePrompt && { negativePromptDiff: listEdits(negativePrompt) }),
    parametersAdded: parameters.filter((entry) => entry.from === undefined).map(({ path }) => path),
    parametersRemoved: parameters.filter((entry) => entry.to === undefined).map(({ path }) => path),
    loraChanges: change.loras,
    ...(workflow?.changes && { workflowChanges: workflow.changes }),
    inputChanges: change.inputs,
    ...(revisedPrompt && { revisedPromptDiff: listEdits(revisedPrompt) }),
    ...summariseChange(change),
    warnings: warningsFor(change, pictures),
  };
}
