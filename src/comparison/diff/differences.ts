import { takesNoPrompt, type FullRecipe } from '../../generators/recipe.js';
import type { DifferencesDto } from '../dto/differences.dto.js';
import { summariseChange } from './change-line.js';
import { findChange, type Change, type ChangeContext } from './change.js';
import { listInWords } from './format-values.js';
import { findInstructions } from './instructions.js';
import { SEED } from './parameter-diff.js';
import { diffPrompts, findEdits, listEdits, quickEdits } from './prompt-diff.js';
import type { WorkflowDiff } from './workflow-diff.js';

/** `unknown` if an iteration has no image. */
export type PictureLikeness = 'same' | 'different' | 'unknown';

/** Settings that give another picture by themselves, whatever the prompt says. */
const CONFOUNDERS = Object.entries({
  seed: SEED,
  model: /^(?:model|checkpoint|ckpt)(?:$|\.|[ _]?(?:name|hash|id)$)/i,
  sampler: /^sampler(?:[ _]?name)?$/i,
  scheduler: /^scheduler$/i,
});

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

/** What could lead a reader to the wrong conclusion about why the pictures differ. */
function warningsFor(change: Change, pictures: PictureLikeness): string[] {
  const { from, to, parameters, inputs, workflow, instructions, isResized } = change;
  const promptChanged = from.prompt !== to.prompt || change.negativePrompt !== undefined;
  const anythingChanged =
    promptChanged ||
    isResized ||
    change.isPromptRevised ||
    instructions !== undefined ||
    parameters.length + inputs.length + (workflow?.changes?.length ?? 0) > 0;

  const confounders = CONFOUNDERS.flatMap(([name, pattern]) =>
    parameters.some(({ path }) => pattern.test(path)) ? name : [],
  );
  if (isResized) confounders.push('size');
  if (workflow?.changes?.some(({ kind }) => kind !== 'changed')) confounders.push('workflow');

  const warnings = [...(workflow?.warnings ?? [])];
  const comparesPrompts = !instructions && ![from, to].some(takesNoPrompt);
  if (promptChanged && comparesPrompts && confounders.length > 0) {
    warnings.push(
      `The ${listInWords(confounders)} changed along with the prompt, so the pictures do not show the prompt's effect alone.`,
    );
  }
  if (pictures === 'same' && anythingChanged) {
    warnings.push('Both iterations have the same picture, so it cannot show what the change did.');
  }
  if (pictures === 'different' && !anythingChanged) {
    warnings.push(
      'The pictures differ though nothing recorded does. They may be two of one batch, or a setting was not recorded.',
    );
  }
  return warnings;
}
