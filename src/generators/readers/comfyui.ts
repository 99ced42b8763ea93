import { findComfyNodes } from '../graph/find-nodes.js';
import { NodeGraph } from '../graph/node-graph.js';
import { withPlainNames } from '../graph/plain-names.js';
import {
  BRANCH_UNKNOWN,
  readGraph,
  REWRITE_UNRECORDED,
  type GraphReading,
} from '../graph/read-graph.js';
import { omitUndefined, textOf } from '../json-fields.js';
import { readInfotext, type Reader, type ReaderResult } from '../reader.js';

export const readComfyUi: Reader = (metadata) => {
  const found = findComfyNodes(metadata);
  const { infotext } = metadata;
  if (!found) {
    const isSigned = infotext && textOf(infotext.fields.Version)?.startsWith('ComfyUI');
    return isSigned ? readInfotext('comfyui', infotext) : undefined;
  }
  const graph = new NodeGraph(withPlainNames(found.nodes));
  const reading = { ...readGraph(graph, metadata), generator: 'comfyui' };
  if (found.form === 'comfyui-editor' && /\{[^{}|]*\|[^{}]*\}/.test(reading.prompt)) {
    reading.warnings.push(
      'The prompt offers {a|b} choices, and the file does not say which was drawn.',
    );
  }
  const saved = infotext?.prompt.trim() && readInfotext('comfyui', infotext);
  return saved ? withSavedValues(reading, saved) : reading;
};

/** Some saving nodes add the values that they were handed at run time, which a graph may not show. */
function withSavedValues(reading: GraphReading, saved: ReaderResult): ReaderResult {
  const { prompt, parameters, warnings } = reading;
  if (warnings.length === 0 && prompt !== '') {
    const seed = parameters.seed ?? saved.parameters.seed;
    const model = parameters.model ?? saved.parameters.model;
    return { ...saved, ...reading, parameters: omitUndefined({ ...parameters, seed, model }) };
  }
  const takesLoras = 'loras' in parameters && !('loras' in saved.parameters);
  const merged = {
    ...saved,
    parameters: { ...parameters, ...saved.parameters },
    warnings: warnings.filter((warning) => takesLoras && warning === BRANCH_UNKNOWN),
  };
  const isRewritten = warnings.includes(REWRITE_UNRECORDED) || reading.revisedPrompt !== undefined;
  if (!isRewritten) return merged;
  // The saver was handed either the typed text or the language model's.
  const handed = saved.prompt.trim();
  const revisedPrompt = handed === prompt ? reading.revisedPrompt : handed;
  const unrecorded = revisedPrompt === undefined ? [REWRITE_UNRECORDED] : [];
  return { ...merged, prompt, revisedPrompt, warnings: unrecorded };
}
