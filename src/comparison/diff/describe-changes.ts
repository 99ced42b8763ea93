import { loraStem } from '../../generators/loras.js';
import type { JsonValue } from '../../platform/text/json.js';
import type {
  InputChangeDto,
  LoraChangeDto,
  NodeSummaryDto,
  WorkflowChangeDto,
} from '../dto/recipe-changes.dto.js';
import {
  clause,
  clipLine,
  firstClauses,
  formatValue,
  fromTo,
  inputName,
  MAX_QUOTE_LENGTH,
  nodeLabel,
  quote,
} from './format-values.js';
import { loraRows } from './lora-diff.js';
import type { ParameterChange } from './parameter-diff.js';
import type { Edits, Replacement } from './prompt/edits.js';

/** One clause for each kind of edit: `added "fog", "rain" and 2 more`. */
export function describeEdits(edits: Edits): string[] {
  const clauses = [
    clause('replaced', edits.replaced, ({ from, to }) => `${quote(from)} with ${quote(to)}`),
    clause('added', edits.added, quote),
    clause('removed', edits.removed, quote),
    // When parts swapped places, quoting the new order is clearer than listing each move.
    edits.moved.length > edits.reordered.length &&
    edits.reordered.length > 0 &&
    edits.reordered.every(isQuotable)
      ? clause('reordered', edits.reordered, ({ from, to }) => `${quote(from)} as ${quote(to)}`)
      : clause('moved', edits.moved, quote),
  ].flat();
  return clauses.length > 0 ? clauses : ['changed the spacing of the prompt'];
}

function isQuotable({ from, to }: Replacement): boolean {
  return Math.max(from.length, to.length) <= MAX_QUOTE_LENGTH;
}

export function describeParameters(changes: readonly ParameterChange[]): string[] {
  return firstClauses(changes, 'setting', ({ path, from, to }) => {
    const name = clipLine(path);
    if (to === undefined) return `${name} unset`;
    return from === undefined ? `${name} set to ${formatValue(to)}` : fromTo(name, from, to);
  });
}

export function describeLoras(changes: readonly LoraChangeDto[]): string[] {
  return firstClauses(loraRows(changes), 'LoRA change', ({ name, setting, from, to }) => {
    const lora = `LoRA ${clipLine(loraStem({ name }))}`;
    if (setting !== undefined) return describeValue(`${lora} ${clipLine(setting)}`, from, to);
    if (to === null) return `removed ${lora}`;
    return from === null ? `added ${lora} at ${formatValue(to)}` : fromTo(lora, from, to);
  });
}

export function describeInputs(changes: readonly InputChangeDto[]): string[] {
  return firstClauses(changes, 'input', ({ role, from, to }) => {
    const picture = `${role} picture`;
    if (!from || !to) return `${to ? 'added' : 'removed'} ${picture} ${inputName(from ?? to)}`;
    return fromTo(picture, inputName(from), inputName(to));
  });
}

export function describeWorkflow(changes: readonly WorkflowChangeDto[]): string[] {
  return firstClauses(changes, 'workflow change', describeWorkflowChange);
}

function describeWorkflowChange(change: WorkflowChangeDto): string {
  const { kind, input, from, to, nodesAdded = [], nodesRemoved = [] } = change;
  const node = nodeLabel(change);
  if (kind === 'added' || kind === 'removed') return `${kind} ${node}`;
  if (input === null) {
    return kind === 'rewired' ? `moved ${node}` : `replaced ${formatValue(from)} with ${node}`;
  }
  const name = `${node} ${clipLine(input)}`;
  if (kind === 'changed') return describeValue(name, from, to);
  const nodes = (verb: string, list: NodeSummaryDto[]): string[] => clause(verb, list, nodeLabel);
  const relatedNodes = [...nodes('adding', nodesAdded), ...nodes('removing', nodesRemoved)];
  if (to === null) return [`disconnected ${name}`, ...relatedNodes].join(', ');
  return relatedNodes.length > 0
    ? [`rewired ${name}`, ...relatedNodes].join(', ')
    : `rewired ${name} to ${formatValue(to)}`;
}

function describeValue(name: string, from: JsonValue, to: JsonValue): string {
  if (to === null) return `${name} unset`;
  return from === null ? `${name} set to ${formatValue(to)}` : fromTo(name, from, to);
}
