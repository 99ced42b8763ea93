import { groupBy } from '../../../platform/collections/group-by.js';
import type { Edge, Vertex } from './linked-graph.js';
import type { NodePairs } from './pair-nodes.js';

/** An input that is fed differently in the second graph. A side lacks its edge if nothing feeds it. */
export interface ChangedLink {
  old: Vertex;
  current: Vertex;
  input: string;
  from?: Edge;
  to?: Edge;
}

/** Bounds the search for a detour, far above the length of a real one. */
const MAX_DETOUR_EDGES = 64;

export function changedLinks(old: Vertex, current: Vertex, partners: NodePairs): ChangedLink[] {
  const isKept = (from: Edge, to: Edge | undefined): boolean =>
    from.input === to?.input &&
    from.output === to.output &&
    partners.get(from.source) === to.source;
  const isSameCount = old.inputs.length === current.inputs.length;
  if (isSameCount && old.inputs.every((edge, at) => isKept(edge, current.inputs[at]))) return [];

  // Only a collector has several edges on one input.
  const keyOf = (edge: Edge, source: Vertex | undefined): string =>
    JSON.stringify([edge.input, edge.output, source?.position]);
  const unmatched = groupBy(current.inputs, (edge) => keyOf(edge, edge.source));
  const removed = old.inputs.filter(
    (edge) => !unmatched.get(keyOf(edge, partners.get(edge.source)))?.pop(),
  );
  const added = groupBy([...unmatched.values()].flat(), ({ input }) => input);
  const changed = removed.map((from) => ({
    input: from.input,
    from,
    to: added.get(from.input)?.pop(),
  }));
  const fresh = [...added.values()].flat().map((to) => ({ input: to.input, to }));
  return [...changed, ...fresh].map((sides) => ({ old, current, ...sides }));
}

/**
 * Whether both sides of a link still draw on the same output, by way of nodes that `isPassed`
 * accepts, as when a LoRA is put into a chain. Returns the edges into those nodes.
 */
export function findDetour(
  { from, to }: ChangedLink,
  partners: NodePairs,
  isPassed: (vertex: Vertex) => boolean,
): Edge[] | undefined {
  if (!from || !to) return undefined;
  const newRoutes = routesFrom(to, isPassed);
  for (const [oldEnd, oldRoute] of routesFrom(from, isPassed)) {
    const source = partners.get(oldEnd.source);
    for (const [newEnd, newRoute] of newRoutes) {
      if (newEnd.source === source && newEnd.output === oldEnd.output) {
        return [...oldRoute, ...newRoute];
      }
    }
  }
  return undefined;
}

/** Maps each edge upstream of `start`, nearest first, to the route that leads to it. */
function routesFrom(start: Edge, isPassed: (vertex: Vertex) => boolean): Map<Edge, Edge[]> {
  const routes = new Map<Edge, Edge[]>([[start, []]]);
  for (const [edge, route] of routes) {
    if (!isPassed(edge.source)) continue;
    for (const next of inputsBehind(edge)) {
      if (routes.size >= MAX_DETOUR_EDGES) return routes;
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return routes;
}

/**
 * A node that passes on both `positive` and `negative` is followed by name, so that swapping them
 * counts as a change.
 */
function inputsBehind({ source, output, target, input }: Edge): Edge[] {
  const [inputs, siblings] = [source, target].map((each) => each.inputs.slice(0, MAX_DETOUR_EDGES));
  const sameNamed = inputs?.filter((edge) => edge.input === input) ?? [];
  const hasSeveralLanes = siblings?.some(
    (edge) => edge.source === source && edge.output !== output,
  );
  return hasSeveralLanes && sameNamed.length > 0 ? sameNamed : (inputs ?? []);
}
