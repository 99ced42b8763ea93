import type { JsonObject, JsonValue } from '../platform/text/json.js';
import { type GraphNode, NodeGraph } from './graph/node-graph.js';

export interface WorkflowLink {
  /** The id of the node that it comes from. */
  node: string;
  /** That node's output: a slot number in ComfyUI, a field name in InvokeAI. */
  output: string;
}

export interface WorkflowNode {
  id: string;
  type: string;
  title: string | null;
  /** The inputs that hold a value, by name. */
  values: JsonObject;
  /** The inputs that another node feeds, by name. */
  links: Record<string, WorkflowLink>;
  /** The SHA-256 of the file that the node loaded, where the generator recorded it. */
  fileHash?: string;
}

/** The nodes that feed a picture, as they ran: without bypassed, muted or loose ones. */
export interface WorkflowGraph {
  form: 'comfyui-api' | 'comfyui-editor' | 'invokeai';
  nodes: WorkflowNode[];
}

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
