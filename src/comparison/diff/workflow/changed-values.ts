import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { diffParameters } from '../parameter-diff.js';
import type { Vertex } from './linked-graph.js';

export interface ChangedValue {
  /** The input's name; for a field within its value, a dotted path. */
  input: string;
  from: JsonValue | undefined;
  to: JsonValue | undefined;
}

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
): ChangedValue[] {
  const isReplaced = old.node.type !== current.node.type;
  const changes = diffValues(old.values, current.values).filter(
    // A value that became a link, or the reverse, is reported as a changed link.
    ({ input }) =>
      !Object.hasOwn(old.node.links, input) && !Object.hasOwn(current.node.links, input),
  );
  const isOnBothSides = ({ from, to }: ChangedValue): boolean =>
    from !== undefined && to !== undefined;
  if (isReplaced) return changes.filter((each) => isOnBothSides(each) && !UNNAMED.test(each.input));
  if (changes.length === 0) return changedFile(old, current);
  if (!isAcrossForms && hasUnnamed(old.values) === hasUnnamed(current.values)) return changes;

  const certain = [
    ...changes.filter((each) => isOnBothSides(each) && !isAlike(each.from, each.to)),
    ...changedUnnamed(changes.filter((each) => !isOnBothSides(each))),
  ];
  return certain.length > 0 ? certain : changedFile(old, current);
}

function diffValues(from: JsonObject, to: JsonObject): ChangedValue[] {
  return diffParameters(from, to).map(({ path, ...sides }) => ({
    // Newer nodes have dots in their inputs' names, which users know without a backslash.
    input: path.replace(/\\(.)/gs, '$1'),
    ...sides,
  }));
}

/** A file that was replaced under the same name. */
function changedFile({ node: old }: Vertex, { node: current }: Vertex): ChangedValue[] {
  const [from, to] = [old.fileHash, current.fileHash];
  return from && to && from !== to ? [{ input: 'file hash', from, to }] : [];
}

function hasUnnamed(values: JsonObject): boolean {
  return Object.keys(values).some((name) => UNNAMED.test(name));
}

/** Pairs named values with the other side's unnamed ones: equal ones first, the rest by type. */
function changedUnnamed(oneSided: ChangedValue[]): ChangedValue[] {
  const valueOf = ({ from, to }: ChangedValue): JsonValue | undefined => from ?? to;
  const unnamed = oneSided.filter(({ input }) => UNNAMED.test(input));
  const take = (named: ChangedValue, fits: typeof isAlike): ChangedValue | undefined => {
    const at = unnamed.findIndex(
      (other) =>
        (other.from === undefined) !== (named.from === undefined) &&
        fits(valueOf(named), valueOf(other)),
    );
    return at < 0 ? undefined : unnamed.splice(at, 1)[0];
  };
  return oneSided
    .filter((each) => !UNNAMED.test(each.input) && !take(each, isAlike))
    .flatMap((named) => {
      const other = take(named, (a, b) => typeof a === typeof b && typeof a !== 'object');
      if (!other) return [];
      return { input: named.input, from: named.from ?? other.from, to: named.to ?? other.to };
    });
}

/** The editor and the server write one number in different ways. */
function isAlike(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < FLOAT_TOLERANCE;
  const asText = (value: typeof a): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return asText(a) === asText(b);
}
