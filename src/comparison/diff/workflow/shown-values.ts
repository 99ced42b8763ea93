import type { JsonObject, JsonValue } from '../../../platform/common/json.js';
import { publicText, publicValue } from '../private-values.js';
import type { Vertex } from './linked-graph.js';

const MAX_ROLES = 8;

/** An input's value with nothing private in it; null if it has none. */
export function shownValue(vertex: Vertex, input: string, value: JsonValue | undefined): JsonValue {
  if (value === undefined) return null;
  // A node that only holds a key calls it `value`. Its title, or the input that it feeds, says more.
  const roles = new Set(vertex.inputs.length === 0 ? vertex.outputs.map((edge) => edge.input) : []);
  return publicValue([input, vertex.node.title ?? '', ...[...roles].slice(0, MAX_ROLES)], value);
}

export function shownValues(vertex: Vertex): JsonObject {
  return Object.fromEntries(
    Object.entries(vertex.values).map(([input, value]) => [
      publicText(input),
      shownValue(vertex, input, value),
    ]),
  );
}
