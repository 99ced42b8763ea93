import { changedNegativePrompts, type FullRecipe } from '../../generators/recipe.js';
import type { InputChangeDto, LoraChangeDto } from '../dto/recipe-changes.dto.js';
import { diffInputs } from './input-diff.js';
import type { Instructions } from './instructions.js';
import { diffLoras, lorasOf } from './lora-diff.js';
import { diffParameters, type ParameterChange } from './parameter-diff.js';
import { findEdits } from './prompt-diff.js';
import type { Edits } from './prompt/edits.js';
import type { WorkflowDiff } from './workflow-diff.js';

/** A timeline describes hundreds of changes at once, so each compares at most this much text. */
const MAX_COMPARED_LENGTH = 4_000;

/** What a diff needs beyond the two recipes. */
export interface ChangeContext {
  /** When both pictures have a graph. */
  workflow?: WorkflowDiff;
  /** When edits lie between the two. */
  instructions?: Instructions;
}

/** What differs between two recipes. */
export interface Change {
  from: FullRecipe;
  to: FullRecipe;
  /** Each is undefined when the text is unchanged, or too long to look into. */
  prompt: Edits | undefined;
  negativePrompt: Edits | undefined;
  revisedPrompt: Edits | undefined;
  parameters: ParameterChange[];
  loras: LoraChangeDto[];
  inputs: InputChangeDto[];
  workflow: WorkflowDiff | undefined;
  instructions: Instructions | undefined;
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

export function isRevisedPromptChanged({ from, to }: Change): boolean {
  return (from.revisedPrompt ?? '') !== (to.revisedPrompt ?? '');
}

/** Undefined if the texts differ in too many places to look into. */
export function quickEdits(from: string, to: string): Edits | undefined {
  const isShort = (a: string, b: string): boolean =>
    Math.max(a.length, b.length) <= MAX_COMPARED_LENGTH;
  const [old, current] = isShort(from, to) ? [from, to] : withoutSharedEnds(from, to);
  return isShort(old, current) ? findEdits(old, current) : undefined;
}

/** Drops the phrases that both texts start with, and those that both end with. */
function withoutSharedEnds(from: string, to: string): [string, string] {
  const room = Math.min(from.length, to.length);
  const isBreak = (position: number): boolean => ',\n，。'.includes(from.charAt(position));
  let [head, tail] = [0, 0];
  while (head < room && from[head] === to[head]) head++;
  while (head + tail < room && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  while (head > 0 && !isBreak(head - 1)) head--;
  while (tail > 0 && !isBreak(from.length - tail)) tail--;
  return [from.slice(head, from.length - tail), to.slice(head, to.length - tail)];
}
