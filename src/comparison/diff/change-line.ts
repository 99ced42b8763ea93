import { loraStem } from '../../generators/loras.js';
import type { Operation } from '../../generators/provenance.js';
import { takesNoPrompt } from '../../generators/recipe.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { InputChangeDto, WorkflowChangeDto } from '../dto/recipe-changes.dto.js';
import type { Change } from './change.js';
import {
  clause,
  clipLine,
  firstClauses,
  formatSize,
  formatValue,
  fromTo,
  inputName,
  MAX_QUOTE_LENGTH,
  nodeLabel,
  quote,
} from './format-values.js';
import { describeInstructions } from './instructions.js';
import { loraRows } from './lora-diff.js';
import type { ParameterChange } from './parameter-diff.js';
import { quickEdits } from './prompt-diff.js';
import { type Edits, type FieldEdits, hasEdits } from './prompt/edits.js';
import { withoutRepeats } from './repeated-changes.js';

const OPERATION_WORDS: Record<Operation, string> = {
  generate: 'generated afresh',
  edit: 'edited',
  img2img: 'img2img',
  inpaint: 'inpainted',
  upscale: 'upscaled',
};

/** Describes a change twice: as a line for a timeline, and as a whole sentence. */
export function summariseChange(change: Change): { line: string; summary: string } {
  const [lead, rest] = clausesOf(change);
  const isUncompared = change.workflow && !change.workflow.changes;
  const none = isUncompared
    ? 'same prompt and settings; the workflows were not compared'
    : 'no recorded change';
  const line = [...lead, ...rest].join('; ') || none;
  // A setting's name keeps its letter case, so a line that starts with one gets a lead-in.
  const sentence =
    lead.length === 0 && rest.length > 0
      ? `Same prompt; ${line}`
      : line.charAt(0).toUpperCase() + line.slice(1);
  return { line, summary: `${sentence}.` };
}

/** Two lists: clauses that can be capitalised, and those that may start with a setting's name. */
function clausesOf(change: Change): [string[], string[]] {
  const { from, to, negativePrompt } = change;
  const lead = promptClauses(change);
  if (negativePrompt) lead.push(`negative prompt: ${describePrompt(negativePrompt).join(', ')}`);
  if (change.isResized) {
    lead.push(`size ${formatSize(from.dimensions)} → ${formatSize(to.dimensions)}`);
  }
  const { loras, inputs, structure, parameters, values } = withoutRepeats(change);
  const rest = [
    ...firstClauses(loraRows(loras), 'LoRA change', describeLora),
    ...firstClauses(inputs, 'input', describeInput),
    ...firstClauses(structure, 'workflow change', describeWorkflowChange),
    ...firstClauses(parameters, 'setting', (each) => describeValue(clipLine(each.path), each)),
    ...firstClauses(values, 'workflow change', describeWorkflowChange),
  ];
  // A new prompt always brings a new revised prompt, which is then not worth a mention.
  if (change.isPromptRevised && from.prompt === to.prompt) {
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
  const finish = isNewOperation && !['generate', 'edit'].includes(operation);
  const last = finish ? [OPERATION_WORDS[operation]] : [];
  const { erasedSteps = 0 } = instructions;
  if (erasedSteps > 0) last.push(`by way of ${formatCount(erasedSteps, 'erased step')}`);
  if (newBase === undefined || newBase === oldBase) {
    return [...describeInstructions(instructions), ...last];
  }
  const base =
    oldBase === undefined ? newPrompt(newBase) : describePrompt(quickEdits(oldBase, newBase));
  const undone = describeInstructions({ ...instructions, applied: [] });
  const applied = describeInstructions({ ...instructions, undone: [] });
  return [...undone, ...base, ...applied, ...last];
}

function newPrompt(prompt: string): string[] {
  return prompt ? [`prompt ${quote(prompt)}`] : [];
}

/** One clause for each kind of edit: `added "fog", "rain" and 2 more`. */
function describePrompt(edits: Edits | undefined): string[] {
  if (!edits) return ['edited the prompt in many places'];
  if (!hasEdits(edits)) return ['changed the spacing of the prompt'];
  const { replaced, added, removed, moved, reordered, fields } = edits;
  if (fields?.length === 0) return ["rewrote the prompt's JSON with the same values"];
  if (fields) return firstClauses(fields, 'field', describeField);
  // When parts swapped places, quoting the new order is clearer than listing each move.
  const isSwap =
    moved.length > reordered.length &&
    reordered.length > 0 &&
    reordered.every(({ from, to }) => Math.max(from.length, to.length) <= MAX_QUOTE_LENGTH);
  return [
    clause('replaced', replaced, ({ from, to }) => `${quote(from)} with ${quote(to)}`),
    clause('added', added, quote),
    clause('removed', removed, quote),
    isSwap
      ? clause('reordered', reordered, ({ from, to }) => `${quote(from)} as ${quote(to)}`)
      : clause('moved', moved, quote),
  ].flat();
}

function describeField({ path, from, to, edits }: FieldEdits): string {
  const name = clipLine(path);
  if (to === undefined) return `removed the field ${name}`;
  if (from === undefined) return `set ${name} to ${quote(to)}`;
  const isWhole = edits.replaced.some((edit) => edit.from === from && edit.to === to);
  if (isWhole) return `changed ${name} from ${quote(from)} to ${quote(to)}`;
  return `in ${name}, ${describePrompt(edits).join(', ')}`;
}

function describeLora({ name, setting, from, to }: ReturnType<typeof loraRows>[number]): string {
  const lora = `LoRA ${clipLine(loraStem({ name }))}`;
  if (setting !== undefined)
    return describeValue(`${lora} ${clipLine(setting)}`, { from, to }, null);
  if (to === null) return `removed ${lora}`;
  return from === null ? `added ${lora} at ${formatValue(to)}` : fromTo(lora, from, to);
}

function describeInput({ role, from, to }: InputChangeDto): string {
  if (!from || !to) return `${to ? 'added' : 'removed'} ${role} picture ${inputName(from ?? to)}`;
  return fromTo(`${role} picture`, inputName(from), inputName(to));
}

function describeWorkflowChange(change: WorkflowChangeDto): string {
  const { kind, input, from, to, nodesAdded = [], nodesRemoved = [] } = change;
  const node = nodeLabel(change);
  if (kind === 'added' || kind === 'removed') return `${kind} ${node}`;
  if (input === null) {
    return kind === 'rewired' ? `moved ${node}` : `replaced ${formatValue(from)} with ${node}`;
  }
  const name = `${node} ${clipLine(input)}`;
  if (kind === 'changed') return describeValue(name, change, null);
  const related = [
    ...clause('adding', nodesAdded, nodeLabel),
    ...clause('removing', nodesRemoved, nodeLabel),
  ];
  if (to !== null && related.length === 0) return `rewired ${name} to ${formatValue(to)}`;
  return [`${to === null ? 'disconnected' : 'rewired'} ${name}`, ...related].join(', ');
}

/** `unset` is what stands on a side that has no value. */
function describeValue(
  name: string,
  { from, to }: Omit<ParameterChange, 'path'>,
  unset?: null,
): string {
  if (to === unset) return `${name} unset`;
  if (from === unset) return `${name} set to ${formatValue(to ?? null)}`;
  return fromTo(name, from ?? null, to ?? null);
}
