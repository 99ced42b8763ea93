import type { FullRecipe } from '../../generators/recipe.js';
import { editedPicture } from '../../resolution/corpus/takes.js';
import { clause, listInWords, quote } from './format-values.js';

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

/** The edits in effect at the end of a branch, and the prompt that they were applied to. */
interface State {
  base?: string;
  edits: FullRecipe[];
}

const MAX_INSTRUCTIONS = 5;
const MAX_INSTRUCTION_LENGTH = 100;

/** Undefined if both branches have the same edits. Their prompts can then be diffed directly. */
export function findInstructions(
  [first, second]: Branches,
  isPartial = false,
): Instructions | undefined {
  const [from, to] = [stateAfter(first), stateAfter(second)];
  const picturesOf = ({ edits }: State) => edits.map(({ inputs }) => editedPicture(inputs));
  const [one, other] = [picturesOf(from), picturesOf(to)];
  // Takes of one picture differ only in their edits, whatever came before each of them.
  const picture = one.findLast((own) => own !== undefined && other.includes(own));
  const starts = picture ? [one.indexOf(picture), other.indexOf(picture)] : [0, 0];
  const [undoneEdits, appliedEdits] = [from.edits.slice(starts[0]), to.edits.slice(starts[1])];
  const shared = undoneEdits[0] === appliedEdits[0] ? 1 : 0;
  const promptsOf = (edits: FullRecipe[]): string[] =>
    edits.slice(shared).map(({ prompt }) => prompt);
  const [undone, applied] = [promptsOf(undoneEdits).reverse(), promptsOf(appliedEdits)];
  if (undone.length + applied.length === 0) return undefined;
  return { undone, applied, bases: [from.base, picture ? from.base : to.base], isPartial };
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

function stateAfter(branch: readonly FullRecipe[]): State {
  let state: State = { edits: [] };
  for (const step of branch) {
    const { operation = 'generate', prompt, inputs } = step;
    if (operation === 'generate') state = { base: prompt, edits: [] };
    if (operation !== 'edit') continue;
    // Another take of a picture replaces the earlier one, and all that was made from that.
    const picture = editedPicture(inputs);
    const take = state.edits.findIndex((edit) => picture && editedPicture(edit.inputs) === picture);
    state.edits = [...(take < 0 ? state.edits : state.edits.slice(0, take)), step];
  }
  return state;
}
