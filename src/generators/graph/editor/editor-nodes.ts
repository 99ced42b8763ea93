import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { asText, listOf, numberOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import type { StepBudget } from '../step-budget.js';
import { type Widget, widgetsOf } from './widget-names.js';

export interface Output {
  node: string;
  slot: number;
}

/** Where an input gets its value: another node's output, else a literal. */
export interface InputSource {
  from?: Output;
  value?: JsonValue;
}

export interface EditorInput extends InputSource {
  name: string;
  /** The name that the editor shows. */
  label: string;
  type: string;
  isWidget: boolean;
}

/** The source of each output of a node that only passes values on, such as a reroute. */
export type Forwards = (InputSource | undefined)[];

export interface EditorNode {
  id: string;
  type: string;
  title?: string;
  state: 'active' | 'muted' | 'bypassed';
  inputs: EditorInput[];
  outputs: { name: string; type: string }[];
  widgets: Widget[];
  forwards?: Forwards;
  json: JsonObject;
}

export interface EditorLink {
  from: Output;
  to: Output;
  type: string;
}

const STATES = new Map<JsonValue | undefined, EditorNode['state']>([
  [2, 'muted'],
  [4, 'bypassed'],
]);
/** More outputs than any node has. */
const MAX_SLOT = 1000;

/** The nodes and links of the top graph or of a subgraph, with `prefix` before every node's id. */
export function parseGraph(
  graph: JsonObject,
  prefix: string,
  budget: StepBudget,
): { nodes: Map<string, EditorNode>; links: EditorLink[] } {
  budget.spend(listOf(graph.links).length + 1);
  const links = new Map(listOf(graph.links).map((link) => parseLink(link, prefix)));
  const nodes = new Map<string, EditorNode>();
  for (const json of objectsOf(graph.nodes)) {
    const node = parseNode(json, prefix + asText(json.id), budget);
    const stored = objectsOf(json.inputs);
    for (const [slot, input] of node.inputs.entries()) {
      const link = links.get(asText(stored[slot]?.link));
      input.from = link?.from;
      if (link && isAnyType(input.type)) input.type = link.type;
    }
    nodes.set(node.id, node);
  }
  for (const { from, type } of links.values()) {
    const outputs = nodes.get(from.node)?.outputs;
    if (outputs) outputs[from.slot] ??= { name: type, type };
  }
  return { nodes, links: [...links.values()] };
}

export function parseNode(json: JsonObject, id: string, budget: StepBudget): EditorNode {
  const [inputs, outputs] = [objectsOf(json.inputs), objectsOf(json.outputs)];
  const widgets = widgetsOf(json);
  budget.spend(1 + id.length / 8 + inputs.length + outputs.length + widgets.length);
  return {
    id,
    type: asText(json.type),
    title: textOf(json.title),
    state: STATES.get(json.mode) ?? 'active',
    inputs: inputs.map(({ name, label, type, widget }) => ({
      name: asText(objectOf(widget)?.name ?? name),
      label: asText(label ?? name),
      type: asText(type),
      isWidget: objectOf(widget) !== undefined,
    })),
    outputs: outputs.map(({ name, type }) => ({ name: asText(name), type: asText(type) })),
    widgets,
    json,
  };
}

/** Links are arrays at the top of a workflow and objects in a subgraph. */
function parseLink(link: JsonValue, prefix: string): [string, EditorLink] {
  const named = objectOf(link);
  const [id, from, fromSlot, to, toSlot, type] = named
    ? [named.id, named.origin_id, named.origin_slot, named.target_id, named.target_slot, named.type]
    : listOf(link);
  const ends = { from: outputAt(prefix, from, fromSlot), to: outputAt(prefix, to, toSlot) };
  return [asText(id) || 'unnumbered', { ...ends, type: asText(type) }];
}

export function outputAt(prefix: string, node?: JsonValue, slot?: JsonValue): Output {
  return { node: prefix + asText(node), slot: slotOf(slot) };
}

export function slotOf(value: JsonValue | undefined): number {
  return Math.min(Math.abs(Math.trunc(numberOf(value) ?? 0)), MAX_SLOT);
}

export function isAnyType(type: string): boolean {
  return type === '' || type === '*';
}
