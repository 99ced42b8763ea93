import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { asText, listOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import { isUnnamed } from '../input-names.js';
import type { StepBudget } from '../step-budget.js';
import { isInteger, isProse, isWeightsFile } from '../value-shapes.js';
import { type EditorNode, type InputSource, outputAt, parseNode, slotOf } from './editor-nodes.js';
import { type Widget, withoutControls } from './widget-names.js';

/** A group node's type is its name after this. */
export const GROUP_PREFIX = /^workflow[>/]/;
/** Editor-only nodes, which a group node does not expose. */
const HIDDEN_TYPES = /^(?:Note|MarkdownNote|SetNode|GetNode)$/;

/** An inner node's input or widget that the group node exposes. */
interface ExposedInput {
  node: EditorNode;
  index: number;
  name: string;
  label: string;
  widget?: Widget;
}

/** Gives the inner nodes of a group node, with the values and wires of this use of it. */
export function openGroupNode(
  host: EditorNode,
  definition: JsonObject,
  budget: StepBudget,
): EditorNode[] {
  const nodes = objectsOf(definition.nodes).map((json, index) =>
    parseNode(json, `${host.id}:${index}`, budget),
  );
  const links = listOf(definition.links).map(listOf);
  budget.spend(links.length + listOf(definition.external).length);
  for (const [from, fromSlot, to, toSlot] of links) {
    const input = nodes[slotOf(to)]?.inputs[slotOf(toSlot)];
    if (input && typeof from === 'number') input.from = outputAt(`${host.id}:`, from, fromSlot);
  }
  const exposed = exposedInputs(nodes, budget);
  takeValues(host, exposed, budget);
  takeWires(host, exposed, definition, budget);
  host.forwards = exposedOutputs(nodes, definition);
  return nodes;
}

/** In the group node's order: node by node, then the widgets that were turned into inputs. */
function exposedInputs(nodes: EditorNode[], budget: StepBudget): ExposedInput[] {
  const [first, last]: [ExposedInput[], ExposedInput[]] = [[], []];
  for (const [index, node] of nodes.entries()) {
    if (HIDDEN_TYPES.test(node.type)) continue;
    budget.spend(node.inputs.length * node.widgets.length);
    // A primitive stores its list's filter after the value.
    const widgets = node.type === 'PrimitiveNode' ? node.widgets.slice(0, 1) : node.widgets;
    for (const widget of widgets) {
      const { name } = widget;
      if (!node.inputs.some((input) => input.name === name)) {
        first.push({ node, index, name, label: name, widget });
      }
    }
    for (const { name, label, isWidget } of node.inputs.filter(({ from }) => !from)) {
      const widget = widgets.find((candidate) => candidate.name === name);
      (isWidget ? last : first).push({ node, index, name, label, widget });
    }
  }
  return [...first, ...last];
}

/**
 * The group node lists its inner widgets' values in order, but may lack some or have extra ones. So
 * the two lists are aligned, as in a diff, by the similarity of their values.
 */
function takeValues(host: EditorNode, exposed: ExposedInput[], budget: StepBudget): void {
  const inner = exposed.flatMap(({ node, widget }) => (widget ? [{ node, widget }] : []));
  const hostValues = withoutControls(listOf(host.json.widgets_values)).map(({ value }) => value);
  const width = hostValues.length + 1;
  budget.spend(((inner.length + 1) * width) / 4);
  const [innerShapes, hostShapes] = [inner.map(({ widget }) => widget.value), hostValues].map(
    (values) => values.map(shapeOf),
  );
  const likeness = (i: number, j: number): number => {
    const [one, other] = [innerShapes?.[i], hostShapes?.[j]];
    if (one?.type !== other?.type) return 0;
    return 4 + Number(one?.kind === other?.kind) + Number(inner[i]?.widget.value === hostValues[j]);
  };
  const scores = new Uint32Array((inner.length + 1) * width);
  const best = (i: number, j: number): number => scores[i * width + j] ?? 0;
  for (let i = inner.length - 1; i >= 0; i--) {
    for (let j = hostValues.length - 1; j >= 0; j--) {
      const paired = likeness(i, j) + best(i + 1, j + 1);
      scores[i * width + j] = Math.max(paired, best(i + 1, j), best(i, j + 1));
    }
  }
  for (let i = 0, j = 0; j < hostValues.length;) {
    const [entry, value] = [inner[i], hostValues[j] ?? null];
    if (entry && likeness(i, j) > 0 && best(i, j) === likeness(i, j) + best(i + 1, j + 1)) {
      entry.widget.value = value;
      [i, j] = [i + 1, j + 1];
    } else if (entry && best(i, j) === best(i + 1, j)) {
      i++;
    } else {
      // Kept on a neighbour, so that a comparison still sees it change.
      const neighbour = inner[i - 1] ?? entry;
      neighbour?.node.widgets.push({ name: `#group${j}`, value, hasControl: false });
      j++;
    }
  }
}

function shapeOf(value: JsonValue): { type: string; kind: string } {
  if (isInteger(value)) return { type: 'number', kind: '' };
  if (isWeightsFile(value)) return { type: 'string', kind: 'file' };
  return { type: typeof value, kind: value === '' || isProse(value) ? 'text' : '' };
}

/**
 * Connects the group's wires to its inner inputs. The editor prefixes a repeated input name with
 * the node's title: `seed`, then `KSampler seed`.
 */
function takeWires(
  host: EditorNode,
  exposed: ExposedInput[],
  definition: JsonObject,
  budget: StepBudget,
): void {
  const free = new Set(host.inputs);
  const taken = new Set<string>();
  for (const { node, index, name, label, widget } of exposed) {
    if (isUnnamed(name)) continue;
    budget.spend(free.size / 4);
    const shown = textOf(socketConfig(definition, index, 'input', name)?.name) ?? label;
    const isPrefixed = taken.has(shown) || (node.type === 'PrimitiveNode' && !!node.title);
    taken.add(shown);
    const outer = [...free].find((input) =>
      isPrefixed
        ? input.name.startsWith(`${node.title ?? node.type} `) && input.name.endsWith(` ${name}`)
        : input.name === shown || input.name === name,
    );
    if (!outer) continue;
    free.delete(outer);
    const input = node.inputs.find((candidate) => candidate.name === name);
    if (input) input.from = outer.from;
    else if (widget) node.inputs.push({ ...outer, name, label });
  }
}

/** A group node exposes every inner output, except those that are only used inside it. */
function exposedOutputs(nodes: EditorNode[], definition: JsonObject): InputSource[] {
  const keys = (list: JsonValue | undefined): Set<string> =>
    new Set(listOf(list).map((entry) => listOf(entry).slice(0, 2).map(asText).join(' ')));
  const [inside, outside] = [keys(definition.links), keys(definition.external)];
  return nodes.flatMap(({ id, type, outputs }, index) => {
    const isUnused = type === 'PrimitiveNode' && !inside.has(`${index} 0`);
    if (isUnused || HIDDEN_TYPES.test(type)) return [];
    const count = Math.max(outputs.length, Number(outside.has(`${index} 0`)));
    return Array.from({ length: count }, (_, slot) => slot)
      .filter((slot) => {
        const key = `${index} ${slot}`;
        const visible = socketConfig(definition, index, 'output', String(slot))?.visible;
        return visible ?? (outside.has(key) || !inside.has(key));
      })
      .map((slot) => ({ from: { node: id, slot } }));
  });
}

/** What the user set for a socket in the group's own dialogue. */
function socketConfig(group: JsonObject, index: number, side: 'input' | 'output', socket: string) {
  return objectOf(objectOf(objectOf(objectOf(group.config)?.[index])?.[side])?.[socket]);
}
