import type { JsonValue } from '../../common/json.js';
import type { Metadata } from '../metadata.js';
import type { WorkflowGraph, WorkflowLink, WorkflowNode } from '../workflow-graph.js';
import { findComfyNodes } from './find-nodes.js';
import { isLink, NodeGraph, type GraphNode } from './node-graph.js';
import { findSavers } from './savers.js';

/** Buttons, previews and seed controls, which some editors send along though no node reads them. */
const EDITOR_STATE =
  /control.(?:after|before).gen|^(?:upload|choose \w+ to upload|(?:video|audio)(?:preview|ui)|speak_and_recognation|\w+HeaderWidget)$/i;

/**
 * The nodes that feed the picture. Where the file's name does not tell which of several savers
 * wrote it, those of all are given. Throws a `RangeError` for a graph too large to follow.
 */
export function comfyGraph(metadata: Metadata, fileName?: string): WorkflowGraph | undefined {
  const found = findComfyNodes(metadata);
  if (!found) return undefined;
  const graph = new NodeGraph(found.nodes);
  const savers = findSavers(graph, fileName);
  // A saver of an unknown kind may be any node that is wired.
  const feeding = new Set(
    savers.length > 0 ? savers : graph.nodes.filter((node) => graph.sources(node).length > 0),
  );
  for (const node of feeding) for (const source of graph.sources(node)) feeding.add(source);
  const nodes = [...found.nodes]
    .filter(([, node]) => feeding.has(node))
    .map(([id, node]) => workflowNode(id, node, found.nodes));
  return { form: found.form, nodes };
}

function workflowNode(
  id: string,
  { type, title, inputs, fileHash }: GraphNode,
  all: ReadonlyMap<string, GraphNode>,
): WorkflowNode {
  const values: [string, JsonValue][] = [];
  const links: [string, WorkflowLink][] = [];
  for (const [name, value] of Object.entries(inputs)) {
    if (isLink(value) && all.has(String(value[0]))) {
      links.push([name, { node: String(value[0]), output: String(value[1]) }]);
    } else if (!EDITOR_STATE.test(name)) {
      values.push([name, value]);
    }
  }
  return {
    id,
    type,
    title: title ?? null,
    values: Object.fromEntries(values),
    links: Object.fromEntries(links),
    ...(fileHash !== undefined && { fileHash }),
  };
}
