import type { JsonValue } from '../../platform/text/json.js';
import type { Metadata } from '../metadata.js';
import type { WorkflowGraph, WorkflowLink, WorkflowNode } from '../workflow-graph.js';
import { findComfyNodes } from './find-nodes.js';
import { EDITOR_STATE } from './input-names.js';
import { type GraphNode, isLink, isViewer, NodeGraph } from './node-graph.js';
import { findPasses } from './passes.js';
import { withPlainNames } from './plain-names.js';
import { findOutputs, type SavedFile } from './savers.js';

/** Where a viewer keeps what it showed last. */
const SHOWN_INPUTS = /^(?:text_?\d*|output|preview\w*|#\d+)$/;

export function comfyGraph(metadata: Metadata): WorkflowGraph | undefined {
  const found = findComfyNodes(metadata);
  return found && { form: found.form, nodes: feedingNodes(found.nodes, metadata) };
}

/**
 * The nodes that feed the picture. If several savers could have written the file, the nodes of all
 * of them are returned. Throws a `RangeError` for a graph that is too large to follow.
 */
export function feedingNodes(all: ReadonlyMap<string, GraphNode>, file: SavedFile): WorkflowNode[] {
  const plain = withPlainNames(all);
  const graph = new NodeGraph(plain);
  const feeding = new Set(findOutputs(graph, findPasses(graph), file));
  for (const node of feeding) for (const source of graph.sources(node)) feeding.add(source);
  // Returns the stored input names: guessed names depend on the values, and would make diffs
  // unstable.
  const ids = new Set([...plain].flatMap(([id, node]) => (feeding.has(node) ? [id] : [])));
  return [...all].filter(([id]) => ids.has(id)).map(([id, node]) => workflowNode(id, node, all));
}

function workflowNode(
  id: string,
  node: GraphNode,
  all: ReadonlyMap<string, unknown>,
): WorkflowNode {
  const { type, title = null, inputs, fileHash } = node;
  const values: [string, JsonValue][] = [];
  const links: [string, WorkflowLink][] = [];
  const shows = isViewer(type) && Object.values(inputs).some(isLink);
  for (const [name, value] of Object.entries(inputs)) {
    if (isLink(value) && all.has(String(value[0]))) {
      links.push([name, { node: String(value[0]), output: String(value[1]) }]);
    } else if (!EDITOR_STATE.test(name) && !(shows && SHOWN_INPUTS.test(name))) {
      values.push([name, value]);
    }
  }
  return {
    id,
    type,
    title,
    values: Object.fromEntries(values),
    links: Object.fromEntries(links),
    ...(fileHash !== undefined && { fileHash }),
  };
}
