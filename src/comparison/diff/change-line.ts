import type { Operation } from '../../generators/provenance.js';
import { isSameSize, takesNoPrompt, type FullRecipe } from '../../generators/recipe.js';
import { findChange, isRevisedPromptChanged, type Change } from './change.js';
import {
  describeEdits,
  describeInputs,
  describeLoras,
  describeParameters,
  describeWorkflow,
} from './describe-changes.js';
import { formatSize, quote } from './format-values.js';
import { describeInstructions, findInstructions } from './instructions.js';
import { quickEdits } from './prompt-diff.js';
import type { Edits } from './prompt/edits.js';
import { withoutRepeats } from './repeated-changes.js';
import type { WorkflowDiff } from './workflow-diff.js';

const OPERATION_WORDS: Record<Operation, string> = {
  generate: 'generated afresh',
  edit: 'edited',
  img2img: 'img2img',
  inpaint: 'inpainted',
  upscale: 'upscaled',
};

/** From a parent to its child, in one short line: `added "fog"; seed 1 → 2`. */
export function describeChange(
  parent: FullRecipe,
  child: FullRecipe,
  workflow?: WorkflowDiff,
): string {
  const instructions = findInstructions([[parent], [parent, child]]);
  return summariseChange(findChange(parent, child, { workflow, instructions }, quickEdits)).line;
}

/** Describes a change twice: as a line for a timeline, and as a whole sentence. */
export function summariseChange(change: Change): { line: string; summary: string } {
  const [lead, rest] = clausesOf(change);
  const line = [...lead, ...rest].join('; ') || noChange(change);
  // A setting's name keeps its letter case, so a line that starts with one gets a lead-in.
  const sentence =
    lead.length === 0 && rest.length > 0
      ? `Same prompt; ${line}`
      : line.charAt(0).toUpperCase() + line.slice(1);
  return { line, summary: `${sentence}.` };
}

function noChange({ workflow }: Change): string {
  return workflow && !workflow.changes
    ? 'same prompt and settings; the workflows were not compared'
    : 'no recorded change';
}

/** Two lists: clauses that can be capitalised, and those that may start with a setting's name. */
function clausesOf(change: Change): [string[], string[]] {
  const { from, to, negativePrompt } = change;
  const lead = promptClauses(change);
  if (negativePrompt) lead.push(`negative prompt: ${describeEdits(negativePrompt).join(', ')}`);
  if (!isSameSize(from.dimensions, to.dimensions)) {
    lead.push(`size ${formatSize(from.dimensions)} → ${formatSize(to.dimensions)}`);
  }
  const { loras, inputs, structure, parameters, values } = withoutRepeats(change);
  const rest = [
    ...describeLoras(loras),
    ...describeInputs(inputs),
    ...describeWorkflow(structure),
    ...describeParameters(parameters),
    ...describeWorkflow(values),
  ];
  // A new prompt always brings a new revised prompt, which is then not worth a mention.
  if (isRevisedPromptChanged(change) && from.prompt === to.prompt) {
    rest.push(`revised prompt: ${describePrompt(change.revisedPrompt).join(', ')}`);
  }
  return [lead, rest];
}

function promptClauses({ from, to, prompt, instructions }: Change): string[] {
  const [was = 'generate', operation = 'generate'] = [from.operation, to.operation];
  const isNewOperation = operation !== was;
  if (!instructions) {
    const clauses = isNewOperation ? [OPERATION_WORDS[operation]] : [];
    if (from.prompt === to.prompt || (isNewOperation && takesNoPrompt(to))) return clauses;
    const isUnrelated = isNewOperation && (was === 'edit' || takesNoPrompt(from));
    return [...clauses, ...(isUnrelated ? newPrompt(to.prompt) : describePrompt(prompt))];
  }

  const [oldBase, newBase] = instructions.bases;
  const undone = describeInstructions({ ...instructions, applied: [] });
  const applied = describeInstructions({ ...instructions, undone: [] });
  const finish = isNewOperation && !['generate', 'edit'].includes(operation);
  const last = finish ? [OPERATION_WORDS[operation]] : [];
  const { erasedSteps = 0 } = instructions;
  if (erasedSteps > 0)
    last.push(`by way of ${erasedSteps} erased step${erasedSteps > 1 ? 's' : ''}`);
  if (newBase === undefined || newBase === oldBase) {
    return [...describeInstructions(instructions), ...last];
  }
  const base =
    oldBase === undefined ? newPrompt(newBase) : describePrompt(quickEdits(oldBase, newBase));
  return [...undone, ...base, ...applied, ...last];
}

function newPrompt(prompt: string): string[] {
  return prompt ? [`prompt ${quote(prompt)}`] : [];
}

function describePrompt(edits: Edits | undefined): string[] {
  return edits ? describeEdits(edits) : ['edited the prompt in many places'];
}
