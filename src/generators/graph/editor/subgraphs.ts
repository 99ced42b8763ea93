import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { asText, jsonOf, listOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import { isUnnamed } from '../input-names.js';
import type { EditorLink, EditorNode, InputSource } from './editor-nodes.js';
import { withoutControls } from './widget-names.js';

/** The ids that links inside a subgraph use for its own inputs and outputs. */
const INPUTS_ID = '-10';
const OUTPUTS_ID = '-20';
const WIDGET_TYPES = /^(?:INT|FLOAT|STRING|BOOLEAN|COMBO)$/;

/** Wires one use of a subgraph to its inner nodes. Returns the node that stands for its inputs. */
export function connectSubgraph(
  host: EditorNode,
  definition: JsonObject,
  inner: { nodes: Map<string, EditorNode>; links: EditorLink[] },
): EditorNode {
  const id = `${host.id}:${INPUTS_ID}`;
  host.forwards = [];
  for (const { from, to } of inner.links) {
    if (to.node === `${host.id}:${OUTPUTS_ID}`) host.forwards[to.slot] = { from };
  }

  const widgetSlots = new Set(
    [...inner.nodes.values()]
      .flatMap(({ inputs }) => inputs)
      .flatMap(({ from, isWidget }) => (isWidget && from?.node === id ? [from.slot] : [])),
  );
  const declared = objectsOf(definition.inputs);
  const values = hostValues(host, declared, widgetSlots);
  const wires = new Map(host.inputs.map(({ name, from }) => [name, from]));
  const forwards = declared.map(({ name }): InputSource => ({
    from: wires.get(asText(name)),
    value: values.get(asText(name)) ?? undefined,
  }));
  return { ...host, id, forwards };
}

/**
 * The values set on the subgraph's node, by input. Where it has none, the inner widget's applies.
 */
function hostValues(
  host: EditorNode,
  declared: JsonObject[],
  widgetSlots: Set<number>,
): Map<string, JsonValue | undefined> {
  if (host.json.widgets_values_named && !host.widgets.some(({ name }) => isUnnamed(name))) {
    return new Map(host.widgets.map(({ name, value }) => [name, value]));
  }
  const stored = listOf(host.json.widgets_values);
  const property = objectOf(host.json.properties)?.proxyWidgets;
  // Each proxy is `[inner node, widget]`, with -1 for a value that the subgraph's node holds
  // itself.
  const proxies = listOf(typeof property === 'string' ? jsonOf(property) : property).map(listOf);
  const own = proxies.flatMap(([node, name], position) =>
    asText(node) === '-1' ? [[asText(name), stored[position]] as const] : [],
  );
  if (own.length > 0) return new Map(own);

  const values = withoutControls(stored).map(({ value }) => value);
  const onWidgets = declared.filter((_, slot) => widgetSlots.has(slot));
  const typed = declared.filter(({ type }) => WIDGET_TYPES.test(textOf(type) ?? ''));
  const layout =
    [onWidgets, typed].find(({ length }) => length === values.length) ??
    (proxies.length > 0 ? [] : onWidgets);
  return new Map(layout.map(({ name }, position) => [asText(name), values[position]]));
}
