import type { WorkflowGraph, WorkflowNode } from '../../../generators/workflow-graph.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../platform/text/json.js';

export interface Edge {
  source: Vertex;
  output: string;
  target: Vertex;
  input: string;
}

/**
 * A node with its links in both directions. The hashes only suggest which nodes to pair: pairs are
 * then compared in full, so a collision cannot hide a change.
 */
export class Vertex {
  values: JsonObject = {};
  readonly inputs: Edge[] = [];
  readonly outputs: Edge[] = [];
  /** Its place in the graph's list. */
  position = 0;
  /** The length of the longest chain that feeds it. */
  depth = 0;
  /** A hash of its type and values. */
  ownHash = 0;
  /** A hash of the node and all that feeds it. */
  upstreamHash = 0;
  /** A hash of the node and all within two links of it, in either direction. */
  neighbourhoodHash = 0;

  constructor(readonly node: WorkflowNode) {}
}

/** Where a saver puts its file has no effect on the picture, and often holds the time. */
const FILE_NAMING = /file_?name|folder_?name|^(?:output_|sub)?(?:path|dir|directory|folder)$/i;
/** An InvokeAI collector takes any number of links on this input, in no order. */
const COLLECTOR_INPUT = /^item\W?\d*$/;

/** Sorts the nodes topologically, independently of their order in the file. */
export function linkGraph({ form, nodes }: WorkflowGraph): Vertex[] {
  const byId = new Map(nodes.map((node) => [node.id, new Vertex(node)]));
  const vertices = [...byId.values()];
  for (const target of vertices) {
    for (const name of Object.keys(target.node.links).sort()) {
      const link = target.node.links[name];
      const source = link && byId.get(link.node);
      if (!source) continue;
      const input = form === 'invokeai' && COLLECTOR_INPUT.test(name) ? 'item' : name;
      const edge = { source, output: link.output, target, input };
      target.inputs.push(edge);
      source.outputs.push(edge);
    }
  }
  for (const vertex of vertices) {
    vertex.values = effectiveValues(vertex);
    vertex.ownHash = mix(hashText(vertex.node.type), hashValue(vertex.values));
  }
  hashNeighbourhoods(vertices);

  const sorted = sourcesFirst(vertices);
  for (const [position, vertex] of sorted.entries()) {
    vertex.position = position;
    vertex.depth = vertex.inputs.reduce((most, { source }) => Math.max(most, source.depth + 1), 0);
    vertex.upstreamHash = vertex.inputs.reduce(
      (sum, edge) => (sum + mix(hashEdge(edge), edge.source.upstreamHash)) | 0,
      vertex.ownHash,
    );
  }
  return sorted;
}

export const isSink = ({ outputs }: Vertex): boolean => outputs.length === 0;

/** An editor keeps a widget's last value after a link has taken its place. */
function effectiveValues(vertex: Vertex): JsonObject {
  const { values, links } = vertex.node;
  const isUnused = (name: string): boolean =>
    Object.hasOwn(links, name) || (isSink(vertex) && FILE_NAMING.test(name));
  return Object.keys(values).some(isUnused)
    ? Object.fromEntries(Object.entries(values).filter(([name]) => !isUnused(name)))
    : values;
}

function hashNeighbourhoods(vertices: Vertex[]): void {
  for (const vertex of vertices) vertex.neighbourhoodHash = vertex.ownHash;
  for (let round = 0; round < 2; round++) {
    const widened = vertices.map(({ neighbourhoodHash, inputs, outputs }) => {
      let sum = 0;
      for (const edge of inputs) sum += mix(hashEdge(edge), edge.source.neighbourhoodHash);
      for (const edge of outputs) sum += mix(edge.target.neighbourhoodHash, hashEdge(edge));
      return mix(neighbourhoodHash, sum);
    });
    for (const [at, vertex] of vertices.entries()) vertex.neighbourhoodHash = widened[at] ?? 0;
  }
}

/** Depth first, without recursion, as a chain can be longer than the stack is deep. */
function sourcesFirst(vertices: Vertex[]): Vertex[] {
  const sinks = vertices.filter(isSink).sort((a, b) => a.neighbourhoodHash - b.neighbourhoodHash);
  const sorted: Vertex[] = [];
  const seen = new Set<Vertex>();
  // The second list reaches nodes in a cycle, which no sink may lead to.
  for (const start of [...sinks, ...vertices]) {
    if (seen.has(start)) continue;
    seen.add(start);
    const stack = [{ vertex: start, next: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const source = top.vertex.inputs[top.next++]?.source;
      if (!source) {
        sorted.push(top.vertex);
        stack.pop();
      } else if (!seen.has(source)) {
        seen.add(source);
        stack.push({ vertex: source, next: 0 });
      }
    }
  }
  return sorted;
}

function hashEdge({ input, output }: Edge): number {
  return mix(hashText(input), hashText(output));
}

function hashValue(value: JsonValue | undefined): number {
  if (Array.isArray(value))
    return value.reduce<number>((sum, item) => mix(sum, hashValue(item)), 1);
  if (!isJsonObject(value)) return hashText(String(value));
  // A sum, so that the order of the keys does not count.
  let sum = 0;
  for (const key of Object.keys(value)) sum += mix(hashText(key), hashValue(value[key]));
  return sum | 0;
}

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash;
}

function mix(first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return hash ^ (hash >>> 15);
}
