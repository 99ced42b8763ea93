import type { FullRecipe } from '../../generators/recipe.js';
import { clause, listInWords, quote } from './format-values.js';
import { isSamePicture } from './input-diff.js';

/** Each starts with the same common ancestor, and runs from parent to child to one of two recipes. */
type Branches = readonly [readonly FullRecipe[], readonly FullRecipe[]];

/** The edit instructions on the path from one picture to another. */
export interface Instructions {
  /** Last first. */
  undone: string[];
  applied: string[];
  /** The prompts that the two pictures were generated from, before any edit, where known. */
  bases: [string | undefined, string | undefined];
  /** The branches lack steps near the ancestor, so there may be more. */
  isPartial: boolean;
  /** Steps on the way that were erased. The pictures still show what they did. */
  erasedSteps?: number;
}

const MAX_INSTRUCTIONS = 5;
const MAX_INSTRUCTION_LENGTH = 100;

/** Undefined if both branches have the same edits. Their prompts can then be diffed directly. */
export function findInstructions(
  [first, second]: Branches,
  isPartial = false,
): Instructions | undefined {
  const [from, to] = [stateAfter(first), stateAfter(second)];
  const shared = from.edits[0] === to.edits[0] ? 1 : 0;
  const promptsOf = (edits: FullRecipe[]): string[] =>
    edits.slice(shared).map(({ prompt }) => prompt);
  const [undone, applied] = [promptsOf(from.edits).reverse(), promptsOf(to.edits)];
  if (undone.length + applied.length === 0) return undefined;
  return { undone, applied, bases: [from.base, to.base], isPartial };
}

export function describeInstructions({ undone, applied, isPartial }: Instructions): string[] {
  const list = (verb: string, instructions: string[]): string[] =>
    isPartial && instructions.length > MAX_INSTRUCTIONS
      ? [
          `${verb} many edits, among them ${listInWords(instructions.slice(-2).map(nameInstruction))}`,
        ]
      : clause(verb, instructions, nameInstruction, MAX_INSTRUCTIONS);
  const isRetry =
    undone.length === applied.length && applied.every((text, at) => text === undone.at(-1 - at));
  return isRetry
    ? list('retried', applied)
    : [...list('undid', undone), ...list('applied', applied)];
}

function nameInstruction(text: string): string {
  return text.trim() ? quote(text, MAX_INSTRUCTION_LENGTH) : 'an edit';
}

/** The edits in effect at the end of a branch, and the prompt that they were applied to. */
function stateAfter(branch: readonly FullRecipe[]): { base?: string; edits: FullRecipe[] } {
  let base: string | undefined;
  let edits: FullRecipe[] = [];
  for (const step of branch) {
    const { operation = 'generate' } = step;
    if (operation === 'generate') [base, edits] = [step.prompt, []];
    if (operation !== 'edit') continue;
    // An edit with the same source as the previous edit is a retry, and replaces it.
    if (hasSameSource(step, edits.at(-1))) edits.pop();
    edits.push(step);
  }
  return { base, edits };
}

function hasSameSource(edit: FullRecipe, other: FullRecipe | undefined): boolean {
  const [a, b] = [edit, other].map((each) => each?.inputs?.find(({ role }) => role === 'source'));
  // A name alone proves nothing: many tools call every upload `image.png`.
  const isKnown = a?.imageHash ?? a?.index ?? null;
  return a !== undefined && b !== undefined && isKnown !== null && isSamePicture(a, b);
}
