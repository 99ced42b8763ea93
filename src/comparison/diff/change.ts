import { changedNegativePrompts, isSameSize, type FullRecipe } from '../../generators/recipe.js';
import type { InputChangeDto, LoraChangeDto } from '../dto/recipe-changes.dto.js';
import { diffInputs } from './input-diff.js';
import type { Instructions } from './instructions.js';
import { diffLoras, lorasOf } from './lora-diff.js';
import { diffParameters, type ParameterChange } from './parameter-diff.js';
import type { Edits } from './prompt/edits.js';
import type { WorkflowDiff } from './workflow-diff.js';

/** What a diff needs beyond the two recipes. */
export interface ChangeContext {
  /** When both pictures have a graph. */
  workflow?: WorkflowDiff;
  /** When edits lie between the two. */
  instructions?: Instructions;
}

/** What differs between two recipes. */
export interface Change extends ChangeContext {
  from: FullRecipe;
  to: FullRecipe;
  isResized: boolean;
  isPromptRevised: boolean;
  /** Each is undefined when the text is unchanged, or too long to look into. */
  prompt: Edits | undefined;
  negativePrompt: Edits | undefined;
  revisedPrompt: Edits | undefined;
  parameters: ParameterChange[];
  loras: LoraChangeDto[];
  inputs: InputChangeDto[];
}

export function findChange(
  from: FullRecipe,
  to: FullRecipe,
  { workflow, instructions }: ChangeContext,
  editsOf: (from: string, to: string) => Edits | undefined,
): Change {
  const changed = (old: string, current: string): Edits | undefined =>
    old === current ? undefined : editsOf(old, current);
  const negatives = changedNegativePrompts(from, to);
  return {
    from,
    to,
    isResized: !isSameSize(from.dimensions, to.dimensions),
    isPromptRevised: (from.revisedPrompt ?? '') !== (to.revisedPrompt ?? ''),
    prompt: changed(from.prompt, to.prompt),
    negativePrompt: negatives && editsOf(...negatives),
    revisedPrompt: changed(from.revisedPrompt ?? '', to.revisedPrompt ?? ''),
    parameters: diffParameters(from.parameters, to.parameters),
    loras: diffLoras(lorasOf(from), lorasOf(to)),
    inputs: diffInputs(from.inputs, to.inputs),
    workflow,
    instructions,
  };
}
