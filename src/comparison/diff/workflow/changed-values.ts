import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { diffParameters, type ParameterChange } from '../parameter-diff.js';
import type { Vertex } from './linked-graph.js';

/** The editor's form stores values by position, and a reader cannot name those of every node. */
const UNNAMED = /^#\d+$/;
const FLOAT_TOLERANCE = 1e-9;

/**
 * How the values of two paired nodes differ. Between ComfyUI's API and editor forms, an input that
 * only one has is ignored, as each form leaves some out.
 */
export function changedValues(
  old: Vertex,
  current: Vertex,
  isAcrossForms: boolean,
): ParameterChange[] {
  const isReplaced = old.node.type !== current.node.type;
  const changes = diffParameters(old.values, current.values)
    // Newer nodes have dots in their inputs' names, which users know without a backslash.
    .map((change) => ({ ...change, path: change.path.replace(/\\(.)/gs, '$1') }))
    // A value that became a link, or the reverse, is reported as a changed link.
    .filter(({ path }) => ![old, current].some(({ node }) => Object.hasOwn(node.links, path)));
  const isOnBothSides = ({ from, to }: ParameterChange): boolean =>
    from !== undefined && to !== undefined;
  if (isReplaced) return changes.filter((each) => isOnBothSides(each) && !UNNAMED.test(each.path));
  if (changes.length === 0) return changedFile(old, current);
  if (!isAcrossForms && hasUnnamed(old.values) === hasUnnamed(current.values)) return changes;

  const certain = [
    ...changes.filter((each) => isOnBothSides(each) && !isAlike(each.from, each.to)),
    ...changedUnnamed(changes.filter((each) => !isOnBothSides(each))),
  ];
  return certain.length > 0 ? certain : changedFile(old, current);
}

/** A file that was replaced under the same name. */
function changedFile({ node: old }: Vertex, { node: current }: Vertex): ParameterChange[] {
  const [from, to] = [old.fileHash, current.fileHash];
  return from && to && from !== to ? [{ path: 'file hash', from, to }] : [];
}

function hasUnnamed(values: JsonObject): boolean {
  return Object.keys(values).some((name) => UNNAMED.test(name));
}

/** Pairs named values with the other side's unnamed ones: equal ones first, the rest by type. */
function changedUnnamed(oneSided: ParameterChange[]): ParameterChange[] {
  const valueOf = ({ from, to }: ParameterChange): JsonValue | undefined => from ?? to;
  const unnamed = oneSided.filter(({ path }) => UNNAMED.test(path));
  const take = (named: ParameterChange, fits: typeof isAlike): ParameterChange | undefined => {
    const at = unnamed.findIndex(
      (other) =>
        (other.from === undefined) !== (named.from === undefined) &&
        fits(valueOf(named), valueOf(other)),
    );
    return at < 0 ? undefined : unnamed.splice(at, 1)[0];
  };
  return oneSided
    .filter((each) => !UNNAMED.test(each.path) && !take(each, isAlike))
    .flatMap((named) => {
      const other = take(named, (a, b) => typeof a === typeof b && typeof a !== 'object');
      if (!other) return [];
      return { path: named.path, from: named.from ?? other.from, to: named.to ?? other.to };
    });
}

/** The editor and the server write one number in different ways. */
function isAlike(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < FLOAT_TOLERANCE;
  const asText = (value: typeof a): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return asText(a) === asText(b);
}
