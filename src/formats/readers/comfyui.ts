import { isJsonObject, type JsonObject } from '../../common/json.js';
import { NodeGraph, type GraphNode } from '../graph/node-graph.js';
import { readGraph } from '../graph/read-graph.js';
import { workflowNodes } from '../graph/workflow.js';
import { readInfotext } from '../infotext.js';
import { field, objectOf, textOf } from '../json-fields.js';
import type { Metadata } from '../metadata.js';
import type { Reader } from '../reader.js';

export const readComfyUi: Reader = (metadata) => {
  const nodes = findNodes(metadata);
  const { infotext } = metadata;
  if (!nodes) {
    const isSigned = infotext && textOf(infotext.fields.Version)?.startsWith('ComfyUI');
    return isSigned ? readInfotext('comfyui', infotext) : undefined;
  }
  const reading = { ...readGraph(new NodeGraph(nodes)), generator: 'comfyui' };
  // Some saving nodes add the values they were handed at run time, which a graph may not show.
  if (reading.warnings.length > 0 && infotext?.prompt.trim()) {
    const saved = readInfotext('comfyui', infotext);
    return { ...saved, parameters: { ...reading.parameters, ...saved.parameters } };
  }
  return reading;
};

/** The `prompt` is the graph that ran. The `workflow` is the editor's, and only second best. */
function findNodes(metadata: Metadata): Map<string, GraphNode> | undefined {
  const candidates = (name: string): JsonObject[] =>
    [
      metadata.json(name),
      ...metadata.jsonComments.flatMap((json) => [objectOf(field(json, name)), json]),
    ].filter(isJsonObject);

  const executed = (name: string): Map<string, GraphNode> | undefined =>
    candidates(name)
      .map(promptNodes)
      .find((nodes) => nodes.size > 0);

  const nodes = executed('prompt');
  if (nodes) return nodes;
  const workflow = candidates('workflow').find(
    (json) => Array.isArray(json.nodes) && 'links' in json,
  );
  return workflow ? workflowNodes(workflow) : executed('workflow');
}

function promptNodes(json: JsonObject): Map<string, GraphNode> {
  const nodes = new Map<string, GraphNode>();
  for (const [id, node] of Object.entries(json)) {
    if (isJsonObject(node) && typeof node.class_type === 'string') {
      nodes.set(id, { type: node.class_type, inputs: objectOf(node.inputs) ?? {} });
    }
  }
  return nodes;
}
