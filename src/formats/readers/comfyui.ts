import { isJsonObject, type JsonObject } from '../../common/json.js';
import { NodeGraph, type GraphNode } from '../graph/node-graph.js';
import { readGraph } from '../graph/read-graph.js';
import { workflowNodes } from '../graph/workflow.js';
import { readInfotext } from '../infotext.js';
import { field, listOf, objectOf, objectsOf, textOf } from '../json-fields.js';
import type { Metadata } from '../metadata.js';
import type { Reader } from '../reader.js';

export const readComfyUi: Reader = (metadata) => {
  const executed = findExecuted(metadata, 'prompt') ?? findExecuted(metadata, 'workflow');
  const nodes = executed ?? findEdited(metadata);
  const { infotext } = metadata;
  if (!nodes) {
    const isSigned = infotext && textOf(infotext.fields.Version)?.startsWith('ComfyUI');
    return isSigned ? readInfotext('comfyui', infotext) : undefined;
  }
  if (executed) noteShownText(executed, metadata);
  const reading = { ...readGraph(new NodeGraph(nodes)), generator: 'comfyui' };
  if (!executed && /\{[^{}|]*\|[^{}]*\}/.test(reading.prompt)) {
    reading.warnings.push(
      'The prompt offers {a|b} choices, and the file does not say which was drawn.',
    );
  }
  // Some saving nodes add the values they were handed at run time, which a graph may not show.
  if (reading.warnings.length > 0 && infotext?.prompt.trim()) {
    const saved = readInfotext('comfyui', infotext);
    return { ...saved, parameters: { ...reading.parameters, ...saved.parameters } };
  }
  return reading;
};

type Nodes = Map<string, GraphNode>;

/** The graph that ran. A few saving nodes store it under the name of the editor's. */
function findExecuted(metadata: Metadata, name: string): Nodes | undefined {
  return candidates(metadata, name)
    .map(promptNodes)
    .find((nodes) => nodes.size > 0);
}

/** The editor's graph is second best, as it stores values by position. */
function findEdited(metadata: Metadata): Nodes | undefined {
  const workflow = candidates(metadata, 'workflow').find(
    (json) => Array.isArray(json.nodes) && 'links' in json,
  );
  return workflow && workflowNodes(workflow);
}

const VIEWERS = /show|display/i;

/**
 * A viewer that runs writes its text into the workflow, as a list within the list of widgets. Plain
 * text there, or in the graph, was saved by the editor and may be from an earlier run.
 */
function noteShownText(nodes: Nodes, metadata: Metadata): void {
  if (![...nodes.values()].some(({ type }) => VIEWERS.test(type))) return;
  const workflow = candidates(metadata, 'workflow').find((json) => Array.isArray(json.nodes));
  for (const { id, type, widgets_values } of objectsOf(workflow?.nodes)) {
    const node = nodes.get(textOf(id) ?? JSON.stringify(id));
    const widgets = listOf(widgets_values);
    const texts = widgets.length === 1 ? listOf(widgets[0]) : [];
    if (node && node.type === type && VIEWERS.test(type) && texts.length === 1) {
      node.shown = textOf(texts[0]);
    }
  }
}

function candidates(metadata: Metadata, name: string): JsonObject[] {
  const inComments = metadata.jsonComments.flatMap((json) => [objectOf(field(json, name)), json]);
  return [metadata.json(name), ...inComments].filter(isJsonObject);
}

function promptNodes(json: JsonObject): Nodes {
  const nodes = new Map<string, GraphNode>();
  for (const [id, node] of Object.entries(json)) {
    if (isJsonObject(node) && typeof node.class_type === 'string') {
      nodes.set(id, { type: node.class_type, inputs: objectOf(node.inputs) ?? {} });
    }
  }
  return nodes;
}
