import { isJsonObject, type JsonObject, type JsonValue } from '../../common/json.js';
import { storableParameters } from '../../formats/storable.js';
import type { Vertex } from './linked-graph.js';

/** Stands for a secret or an embedded file, so that a change to one can still be told. */
export const HIDDEN = '(hidden)';

/** An input's value as `parameters` would hold it: without secrets, files or home folders. */
export function shownValue(vertex: Vertex, input: string, value: JsonValue | undefined): JsonValue {
  if (value === undefined) return null;
  // A node that only holds a key calls it `value`. Its title, or the input that it feeds, says more.
  const roles = vertex.inputs.length === 0 ? vertex.outputs.map((edge) => edge.input) : [];
  const names = new Set([input, vertex.node.title ?? '', ...roles.slice(0, 8)]);
  if ([...names].some((name) => name.split('.').some(isPrivateName))) return HIDDEN;
  const kept = storable('value', value);
  return kept === undefined ? HIDDEN : kept;
}

export function shownValues(vertex: Vertex): JsonObject {
  return Object.fromEntries(
    Object.entries(vertex.values).map(([input, value]) => [
      shownName(input),
      shownValue(vertex, input, value),
    ]),
  );
}

/** The name of a type or an input, or a title. */
export function shownName(name: string): string {
  const kept = storable('name', name);
  return typeof kept === 'string' ? kept : HIDDEN;
}

function isPrivateName(name: string): boolean {
  return storable(name, true) === undefined;
}

/** One level down, since at the top `storableParameters` also drops names such as `index`. */
function storable(name: string, value: JsonValue): JsonValue | undefined {
  const { inputs } = storableParameters({ inputs: { [name]: value } }, new Set());
  return isJsonObject(inputs) ? Object.values(inputs)[0] : undefined;
}
