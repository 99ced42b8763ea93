import {
  changedNegativePrompts,
  NEGATIVE_PROMPT,
  type FullRecipe,
} from '../../generators/recipe.js';
import { isJsonObject, type JsonValue } from '../../platform/text/json.js';
import type {
  InputChangeDto,
  LoraChangeDto,
  WorkflowChangeDto,
} from '../dto/recipe-changes.dto.js';
import type { Change } from './change.js';
import { diffLoras, isClipOnly, loraKey, LORAS, taggedLoras } from './lora-diff.js';
import type { ParameterChange } from './parameter-diff.js';

interface DistinctChanges extends Pick<Change, 'loras' | 'inputs' | 'parameters'> {
  /** Nodes and links. */
  structure: WorkflowChangeDto[];
  /** Values of nodes that no setting shows. */
  values: WorkflowChangeDto[];
}

/**
 * One edit can show in the prompt, the settings and the graph at once. This keeps it only where it
 * reads best.
 */
export function withoutRepeats(change: Change): DistinctChanges {
  const { from, to, negativePrompt } = change;
  const isValue = ({ kind, input }: WorkflowChangeDto): boolean =>
    kind === 'changed' && input !== null;
  const workflow = change.workflow?.changes ?? [];
  const structure = workflow.filter((each) => !isValue(each));

  const keyOf = (lora: LoraChangeDto): string =>
    JSON.stringify([loraKey(lora), lora.from, lora.to, lora.settings]);
  const inPrompt = new Set(diffLoras(taggedLoras(from.prompt), taggedLoras(to.prompt)).map(keyOf));
  const isOfNode = belongsToNodes(structure);
  const parameters = change.parameters.filter(({ path }) => {
    if (path === NEGATIVE_PROMPT) return !negativePrompt;
    if (path === LORAS) return change.loras.length === 0 && structure.length === 0;
    return !isOfNode(path);
  });
  const loraNames = new Set<JsonValue>(change.loras.map(({ name }) => name));
  const loadsLora = ({ from: old, to: current }: WorkflowChangeDto): boolean => {
    const values = old ?? current;
    return isJsonObject(values) && Object.values(values).some((value) => loraNames.has(value));
  };
  const values = workflow.filter(isValue);
  const isReported = values.length > 0 ? reportedElsewhere(change, parameters) : undefined;
  return {
    loras: change.loras.filter((lora) => !inPrompt.has(keyOf(lora))),
    inputs: inputsToReport(change),
    structure: structure.filter((each) => !loadsLora(each)),
    parameters,
    values: values.filter((each) => isClipOnly(each, values) || !isReported?.(each)),
  };
}

function inputsToReport({ from, to, inputs, instructions }: Change): InputChangeDto[] {
  if (!instructions) {
    // "Upscaled" or "inpainted" says already that the second picture was made from the first.
    const isImplied = ({ role, to: input }: InputChangeDto): boolean =>
      role === 'source' && from.operation !== to.operation && isPictureOf(from, input);
    return inputs.filter((input) => !isImplied(input));
  }
  // Along a chain of edits the source always changes, and earlier inputs stay in effect.
  if (instructions.applied.length === 0) return [];
  const others = inputs.filter(({ role }) => role !== 'source');
  if (instructions.undone.length > 0) return others;
  return others.flatMap((input) => (input.to ? { ...input, from: null } : []));
}

function isPictureOf({ image, source }: FullRecipe, input: InputChangeDto['to']): boolean {
  if (input?.imageHash) return input.imageHash === image?.hash;
  return input?.matchedBy === 'name' && input.fileName === source?.fileName;
}

/** Matches the settings of added or removed nodes. `parameters` groups them by node type. */
export function belongsToNodes(changes: readonly WorkflowChangeDto[]): (path: string) => boolean {
  const types = new Set(
    changes.flatMap(({ kind, node, nodesAdded = [], nodesRemoved = [] }) => [
      ...(kind === 'added' || kind === 'removed' ? [node] : []),
      ...[...nodesAdded, ...nodesRemoved].map((each) => each.node),
    ]),
  );
  return (path) => types.size > 0 && types.has(path.split('.', 1).join().replace(/ \d+$/, ''));
}

function reportedElsewhere(
  { from, to, loras, inputs, isResized }: Change,
  parameters: ParameterChange[],
): (change: WorkflowChangeDto) => boolean {
  const keyOf = (sides: { from?: JsonValue; to?: JsonValue }): string =>
    [sides.from, sides.to].map((side) => (typeof side === 'object' ? '' : String(side))).join('\n');
  const pairs = new Set([...parameters, ...loras].map(keyOf));
  const names = new Set<JsonValue | undefined>([
    ...loras.map(({ name }) => name),
    ...inputs.flatMap((each) => [each.to?.fileName ?? undefined, each.to?.imageHash ?? undefined]),
  ]);
  const texts = [[from.prompt, to.prompt], changedNegativePrompts(from, to) ?? ['', '']];

  return ({ input, from: old, to: current }) => {
    if (typeof old === 'object' || typeof current === 'object') return false;
    if (pairs.has(keyOf({ from: old, to: current })) || names.has(current)) return true;
    if (typeof old !== 'string' || typeof current !== 'string') {
      return isResized && (input === 'width' || input === 'height');
    }
    return texts.some(
      ([a = '', b = '']) => a !== b && a.includes(old.trim()) && b.includes(current.trim()),
    );
  };
}
