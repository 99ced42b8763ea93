import { groupBy } from '../../platform/collections/group-by.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';
import { numberOf, objectsOf } from '../json-fields.js';
import { lora, parseLoras, promptLoras } from '../loras.js';
import type { GraphText } from './graph-text.js';
import { inputValue } from './graph-values.js';
import { heldJson } from './held-json.js';
import { EDITOR_STATE } from './input-names.js';
import { type GraphNode, isLink, type NodeGraph } from './node-graph.js';

/** Stack nodes number their inputs in many ways: `lora_name_1`, `lora_01`, `lora_1_name`. */
const NAME_INPUT = /^lora(?:_name)?(?:_?(\d+))?(?:_name)?$/;
const STRENGTH_INPUT = /strength|weight|_(?:wt|str)(?:_|$)/;
const SWITCH_INPUT = /switch|enabled?|toggle|active|^on(?:_|$)/;
/** Nodes that load what the `<lora:…>` tags in their text name. */
const LOADS_TAGS = /lora|power prompt(?! - simple)|wildcard.?encode|weilin/i;

/** The LoRAs that these nodes apply, in the order of the nodes. */
export function graphLoras(graph: NodeGraph, text: GraphText, nodes: GraphNode[]): JsonObject[] {
  const loras = nodes.flatMap((node) => [
    ...namedLoras(graph, node),
    ...listedLoras(graph, node),
    ...taggedLoras(text, node),
  ]);
  // A node that only selects a LoRA's name repeats it without a strength.
  const weighted = new Set(loras.flatMap((one) => ('weight' in one ? [one.name] : [])));
  const kept = loras.filter((one) => 'weight' in one || !weighted.has(one.name));
  return [...new Map(kept.map((one) => [JSON.stringify(one), one])).values()];
}

function taggedLoras(text: GraphText, node: GraphNode): JsonObject[] {
  const { type, inputs } = node;
  const isIdle = /power prompt|weilin/i.test(type) && !takesModel(node);
  if (!LOADS_TAGS.test(type) || 'loras' in inputs || isIdle) return [];
  const name = ['populated_text', 'text', 'prompt', 'positive', 'lora_syntax'].find(
    (input) => input in inputs,
  );
  return name ? promptLoras(text.at(node, name, 'positive', 'typed').value ?? '') : [];
}

function namedLoras(graph: NodeGraph, node: GraphNode): JsonObject[] {
  const { inputs } = node;
  const names = graph.inputNames(node);
  if (!names.some((name) => name.startsWith('lora'))) return [];
  const slots = groupBy(names, (name) => /\d+/.exec(name)?.[0]);
  const isOff = (slot: string | undefined): boolean =>
    /lora/i.test(node.type) &&
    (slots.get(slot) ?? []).some((name) => SWITCH_INPUT.test(name) && isOffValue(inputs[name]));
  if (isOff(undefined)) return [];
  const count = numberOf(inputs.lora_count ?? inputs.num_loras) ?? Infinity;

  return names.flatMap((name): JsonObject[] => {
    const value = inputs[name];
    const match = NAME_INPUT.exec(name);
    if (!match) return [];
    const [, slot] = match;
    const held = heldJson(value);
    if (isJsonObject(held) && 'lora' in held) return loraFromEntry(held);
    if (typeof value === 'string' && held !== undefined) return [];
    const siblings = slots.get(slot) ?? [];
    graph.budget.spend(siblings.length);
    if (Number(slot) > count || isOff(slot)) return [];
    const strength = strengthInput(node, siblings);
    const file = isJsonObject(value) ? value : inputValue(graph, node, name);
    return [lora(file, strength && inputValue(graph, node, strength))];
  });
}

/** The LoRAs in a list that a node's own editor keeps, alone or beside its prompt. */
function listedLoras(graph: NodeGraph, node: GraphNode): JsonObject[] {
  const { type, inputs } = node;
  const isLoraNode = /lora/i.test(type) || 'loras' in inputs;
  if (!isLoraNode && !takesModel(node)) return [];
  return graph.inputNames(node).flatMap((name) => {
    if (EDITOR_STATE.test(name)) return [];
    const held = heldJson(inputs[name]);
    if (isJsonObject(held)) return objectsOf(held.loras ?? held.lora).flatMap(loraFromEntry);
    return isLoraNode || /lora/i.test(name) ? objectsOf(held).flatMap(loraFromEntry) : [];
  });
}

function takesModel({ inputs }: GraphNode): boolean {
  return isLink(inputs.model ?? inputs.opt_model);
}

/** Where an entry has both, `lora` is the file and `name` only its title. */
function loraFromEntry(entry: JsonObject): JsonObject[] {
  return parseLoras([{ ...entry, name: entry.lora ?? entry.name ?? null }]);
}

/**
 * The input with the LoRA's strength on the model. A stack node has inputs for a simple and an
 * advanced mode, and applies only those of the chosen mode.
 */
function strengthInput({ inputs }: GraphNode, siblings: string[]): string | undefined {
  const names = siblings.filter(
    (name) => STRENGTH_INPUT.test(name) && !/clip|interpret/.test(name),
  );
  const onModel = names.filter((name) => name.includes('model'));
  const isSimple = (inputs.input_mode ?? inputs.mode) === 'simple';
  return (isSimple ? names.find((name) => !name.includes('model')) : onModel[0]) ?? names[0];
}

function isOffValue(value: JsonValue | undefined): boolean {
  return value === false || value === 'Off';
}
