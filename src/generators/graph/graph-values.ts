import type { JsonValue } from '../../platform/text/json.js';
import { BUNDLE_INPUTS, EDITOR_STATE } from './input-names.js';
import { type GraphNode, isLink, type NodeGraph } from './node-graph.js';

/** A custom sampler takes its settings from the nodes on these inputs. */
export const SAMPLER_PARTS = /^(?:noise|guider|(?:base_)?sampler|sigmas|scheduler|options)$/;
/** Each pattern matches the names that nodes give to one setting. */
const SAME_SETTING = [
  /^(?:(?:noise|main|rand|random|sampling)_)?seed(?:_(?:value|num))?$/i,
  /^(?:steps(?:_total)?|total_steps)$/i,
  /^cfg(?:_scale|_conds)?$/i,
  /^sampler(?:_name)?$/i,
  /^scheduler(?:_name)?$/i,
  /^(?:ckpt|unet|model)_name$/,
  /^lora_name(?:_\d+)?$/,
];
/** Nodes that only hold or convert a value: `easy int`, `Cfg Literal`, `ImpactFloat`. */
const HOLDERS = [
  /primitive|constant|literal|seed|slider|(?:^|[ _])(?:int|integer|float|number|boolean|string)\b/i,
  /(?:Int|Integer|Float|Boolean|Number)$/,
];

/** Whether an input is a setting with a name, rather than a button or an unnamed widget. */
export function isSetting(name: string): boolean {
  return !EDITOR_STATE.test(name) && !/^(?:#|preview)|widget$/i.test(name);
}

/** An input's value, typed in or held by another node. One that is computed stays unknown. */
export function inputValue(
  graph: NodeGraph,
  start: GraphNode,
  wanted: string,
): JsonValue | undefined {
  const spellings = SAME_SETTING.find((group) => group.test(wanted));
  const passed = new Set<GraphNode>();
  for (let node = start, name = wanted; !passed.has(node);) {
    passed.add(node);
    const { literal, source } = graph.follow(node, name);
    if (!source) return typeof literal === 'object' ? undefined : literal;
    // Such an input takes an object, whose node is read with the pass's other settings.
    const isPart = node === start && SAMPLER_PARTS.test(wanted) && wanted !== 'scheduler';
    const next = isPart ? undefined : carryingInput(graph, source.node, spellings);
    if (next === undefined) {
      if (spellings && !SAMPLER_PARTS.test(wanted)) {
        graph.warn(source.node, `computes ${wanted} while the graph runs, so it is left out`);
      }
      return undefined;
    }
    [node, name] = [source.node, next];
  }
  return undefined;
}

/** The input whose value a node hands on unchanged, if there is one. */
function carryingInput(graph: NodeGraph, node: GraphNode, spellings?: RegExp): string | undefined {
  const { type, inputs } = node;
  const all = graph.inputNames(node);
  const names = all.filter(isSetting);
  // A random-number node's own seed is not the number that it puts out.
  const hasRange = all.length > 2 || names.some((name) => /^(?:max|high)/.test(name));
  if (/rand/i.test(type) && !/seed|noise/i.test(type) && hasRange) return undefined;
  if (/math|expression|calculat/i.test(type)) return undefined;
  if (type === 'mxSlider') return inputs.isfloatX ? 'Xf' : 'Xi';
  const isHolder = HOLDERS.some((holder) => holder.test(type));
  const [only] = names.length === 1 ? names : [];
  return (
    names.find((name) => spellings?.test(name)) ??
    names.find((name) => spellings && BUNDLE_INPUTS.test(name)) ??
    names.find((name) => isHolder && /^(?:value|number|int|float)$/i.test(name)) ??
    (isHolder || (spellings && all.length === 1 && !isLink(inputs[only ?? ''])) ? only : undefined)
  );
}
