import { isJsonObject, type JsonObject } from '../../platform/text/json.js';
import { asText, getField, listOf, objectOf, objectsOf, textOf } from '../json-fields.js';
import type { Metadata } from '../metadata.js';
import { workflowNodes } from './editor/flatten.js';
import { type GraphNode, isViewer } from './node-graph.js';

interface ComfyNodes {
  form: 'comfyui-api' | 'comfyui-editor';
  nodes: Map<string, GraphNode>;
}

/** The graph that ran. The editor's is second best, as it stores values by position. */
export function findComfyNodes(metadata: Metadata): ComfyNodes | undefined {
  const findWorkflow = () => candidates(metadata, 'workflow').find(isEditorWorkflow);
  const findExecuted = (name: string) =>
    candidates(metadata, name)
      .map(executedNodes)
      .find(({ size }) => size > 0);
  // A few saving nodes store the graph that ran under the name of the editor's.
  const executed = findExecuted('prompt') ?? findExecuted('workflow');
  const workflow = executed ? undefined : findWorkflow();
  const nodes = executed ?? (workflow && workflowNodes(workflow));
  if (!nodes) return undefined;
  if ([...nodes.values()].some(({ type }) => isViewer(type))) {
    noteShownText(nodes, workflow ?? findWorkflow());
  }
  return { form: executed ? 'comfyui-api' : 'comfyui-editor', nodes };
}

export function isEditorWorkflow(json: JsonObject): boolean {
  return Array.isArray(json.nodes) && 'links' in json;
}

/**
 * Notes the text that Show Text nodes showed in this run, which they write into the workflow as a
 * nested list. Text in any other form was saved by the editor, and may be from an earlier run.
 */
function noteShownText(nodes: Map<string, GraphNode>, workflow: JsonObject | undefined): void {
  for (const { id, type, widgets_values } of objectsOf(workflow?.nodes)) {
    const node = nodes.get(asText(id));
    const widgets = listOf(widgets_values);
    const texts = widgets.length === 1 ? listOf(widgets[0]) : [];
    if (node && node.type === type && isViewer(type) && texts.length === 1) {
      node.shown = textOf(texts[0]);
    }
  }
}

function candidates(metadata: Metadata, name: string): JsonObject[] {
  const inComments = metadata.jsonComments.map((json) => [objectOf(getField(json, name)), json]);
  return [metadata.json(name), ...inComments.flat()].filter(isJsonObject);
}

export function executedNodes(json: JsonObject): Map<string, GraphNode> {
  const nodes = new Map<string, GraphNode>();
  for (const [id, node] of Object.entries(json)) {
    if (!isJsonObject(node) || typeof node.class_type !== 'string') continue;
    const fingerprint = textOf([node.is_changed].flat()[0]) ?? '';
    nodes.set(id, {
      type: node.class_type,
      inputs: objectOf(node.inputs) ?? {},
      title: textOf(objectOf(node._meta)?.title),
      fileHash: /^[0-9a-f]{64}$/.test(fingerprint) ? fingerprint : undefined,
    });
  }
  return nodes;
}
