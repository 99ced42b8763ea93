import type { JsonValue } from '../platform/text/json.js';
import type { GraphNode } from './graph/graph-node.js';
import { NodeGraph } from './graph/node-graph.js';
import type { WorkflowGraph } from './workflow-graph.js';

/** Converts a workflow to a `NodeGraph`. InvokeAI names its outputs, and they all become slot 0. */
export function nodeGraphOf({ nodes }: WorkflowGraph): NodeGraph {
  const entries = nodes.map(({ id, type, values, links, fileHash }): [string, GraphNode] => {
    const wired = Object.entries(links).map(([name, { node, output }]): [string, JsonValue] => [
      name,
      [node, Number(output) || 0],
    ]);
    return [id, { type, fileHash, inputs: { ...values, ...Object.fromEntries(wired) } }];
  });
  return new NodeGraph(new Map(entries));
}
