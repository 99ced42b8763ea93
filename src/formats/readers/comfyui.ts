import { findComfyNodes } from '../graph/find-nodes.js';
import { NodeGraph } from '../graph/node-graph.js';
import { readGraph } from '../graph/read-graph.js';
import { readInfotext } from '../infotext.js';
import { textOf } from '../json-fields.js';
import type { Reader } from '../reader.js';

export const readComfyUi: Reader = (metadata) => {
  const found = findComfyNodes(metadata);
  const { infotext } = metadata;
  if (!found) {
    const isSigned = infotext && textOf(infotext.fields.Version)?.startsWith('ComfyUI');
    return isSigned ? readInfotext('comfyui', infotext) : undefined;
  }
  const reading = { ...readGraph(new NodeGraph(found.nodes)), generator: 'comfyui' };
  if (found.form === 'comfyui-editor' && /\{[^{}|]*\|[^{}]*\}/.test(reading.prompt)) {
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
