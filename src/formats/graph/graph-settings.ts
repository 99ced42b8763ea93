import { isJsonObject, type JsonObject, type JsonValue } from '../../common/json.js';
import { defined, listOf, numberOf, objectOf, textOf } from '../json-fields.js';
import { lora, nameSettings, promptLoras } from '../settings.js';
import { BUNDLE_INPUTS, isPromptInput } from './graph-text.js';
import { isLink, type GraphNode, type NodeGraph } from './node-graph.js';

/** A custom sampler takes its settings from the nodes on these inputs. */
const SAMPLER_PARTS = /^(?:noise|guider|sampler|sigmas|scheduler|options)$/;
const MODEL_CHAIN = new RegExp(
  `^(?:model|unet|transformer|base_model|model1)$|${BUNDLE_INPUTS.source}`,
);
const MODEL_NAMES = [
  'ckpt_name',
  'unet_name',
  'base_ckpt_name',
  'model_name',
  'model_path',
  'model',
];
const SAME_SETTING = [
  ['seed', 'noise_seed', 'seed_value'],
  ['steps', 'steps_total'],
  ['cfg', 'cfg_scale', 'cfg_conds'],
  ['sampler_name', 'sampler'],
  ['scheduler', 'scheduler_name'],
  ['ckpt_name'],
  ['unet_name'],
];
/** Nodes that only hold a value: `easy int`, `Cfg Literal`, `ImpactFloat`. */
const HOLDERS = [
  /primitive|constant|literal|seed|slider|(?:^|[ _])(?:int|integer|float|number|boolean|string)\b/i,
  /(?:Int|Integer|Float|Boolean)$/,
];
const EDITOR_INPUTS =
  /after.gen|^(?:upload|choose file.*|preview.*|speak_and_recognation|.*widget|#\d+)$/i;

/** The settings of the main pass under the shared names, and other nodes' under their types. */
export function graphSettings(graph: NodeGraph, pass: GraphNode, others: GraphNode[]): JsonObject {
  const parts = new Set(graph.upstream(pass, SAMPLER_PARTS).reverse());
  const fields = Object.fromEntries(
    [...parts].flatMap((node) => Object.entries(literals(graph, node))),
  );
  // A sampler or schedule with a node of its own has no name but that node's.
  const partNamed = (type: RegExp, input: string): string | undefined =>
    input in fields
      ? undefined
      : [...parts].find((part) => part !== pass && type.test(part.type))?.type;
  const shared = nameSettings(fields, {
    cfgScale: fields.cfg_conds,
    sampler: partNamed(/^Sampler[A-Z]/, 'sampler_name'),
    scheduler: partNamed(/^(?!Basic)\w+Scheduler$/, 'scheduler'),
    model: modelName(graph, pass),
    loras: distinct(others.flatMap((node) => lorasOf(graph, node)).reverse()),
  });

  const byType = new Map<string, JsonObject>();
  const counts = new Map<string, number>();
  for (const node of others.filter((other) => !parts.has(other)).reverse()) {
    if (/lora|^primitive/i.test(node.type)) continue;
    // Other seeds change with the main one, and would tell the files of a batch apart.
    const settings = Object.entries(literals(graph, node)).filter(
      ([name, value]) => !/seed|^(?:filename|lora)/i.test(name) && value !== shared.model,
    );
    if (settings.length === 0 || /seed|sav(?:e|ing)/i.test(node.type)) continue;
    const count = (counts.get(node.type) ?? 0) + 1;
    counts.set(node.type, count);
    byType.set(count === 1 ? node.type : `${node.type} ${count}`, Object.fromEntries(settings));
  }
  return { ...shared, ...Object.fromEntries([...byType].filter(([type]) => !(type in shared))) };
}

function literals(graph: NodeGraph, node: GraphNode): JsonObject {
  const names = graph
    .inputNames(node)
    .filter((name) => !EDITOR_INPUTS.test(name) && !isPromptInput(name));
  return defined(Object.fromEntries(names.map((name) => [name, scalar(graph, node, name)])));
}

/** An input's value, typed in or held by another node. One that is computed stays unknown. */
function scalar(graph: NodeGraph, start: GraphNode, wanted: string): JsonValue | undefined {
  const spellings = SAME_SETTING.find((group) => group.includes(wanted));
  const passed = new Set<GraphNode>();
  for (let node = start, name = wanted; !passed.has(node);) {
    passed.add(node);
    const { literal, source } = graph.follow(node, name);
    if (!source) return typeof literal === 'object' ? undefined : literal;
    // A sampler or schedule object is not a name; its node is read as a part of the pass.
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
function carryingInput(
  graph: NodeGraph,
  node: GraphNode,
  spellings: string[] | undefined,
): string | undefined {
  const { type, inputs } = node;
  const names = graph.inputNames(node).filter((input) => !EDITOR_INPUTS.test(input));
  // The seed of a node that draws from a range is not the number that it draws.
  if (/rand/i.test(type) && names.some((name) => /^(?:max|high)/.test(name))) return undefined;
  if (type === 'mxSlider') return inputs.isfloatX ? 'Xf' : 'Xi';
  const isHolder = HOLDERS.some((holder) => holder.test(type));
  return (
    names.find((name) => spellings?.includes(name)) ??
    names.find((name) => spellings && name === 'base_ctx') ??
    names.find((name) => isHolder && (names.length === 1 || /^(?:value|number)$/i.test(name)))
  );
}

function modelName(graph: NodeGraph, pass: GraphNode): JsonValue | undefined {
  const names = graph.upstream(pass, MODEL_CHAIN).flatMap((node) => {
    const name = MODEL_NAMES.find((input) => input in node.inputs);
    // A node that takes a model patches it, and any name on it is the patch's.
    if (name === undefined || isLink(node.inputs.model) || /lora/i.test(node.type)) return [];
    return [scalar(graph, node, name) ?? objectOf(node.inputs[name])];
  });
  return names.find((name) => name !== undefined);
}

/** Last first, as the nodes come. Stack nodes number their inputs in many ways. */
function lorasOf(graph: NodeGraph, node: GraphNode): JsonObject[] {
  const { inputs } = node;
  if (inputs.toggle === false) return [];
  const used = graph.inputNames(node).flatMap((name): JsonObject[] => {
    const value = inputs[name];
    if (name === 'loras') {
      return listOf(isJsonObject(value) ? value.__value__ : value)
        .filter(isJsonObject)
        .flatMap((entry) => (entry.active === false ? [] : [lora(entry.name, entry.strength)]));
    }
    const loadsTags =
      name === 'text'
        ? /lora/i.test(node.type) && !('loras' in inputs)
        : name === 'populated_text' && node.type === 'ImpactWildcardEncode';
    if (loadsTags) {
      return promptLoras(textOf(value) ?? '');
    }
    const match = /^lora(?:_name)?(?:_?(\d+))?(?:_name)?$/.exec(name);
    if (!match) return [];
    if (isJsonObject(value)) {
      const weight = value.strength ?? inputs.weight ?? scalar(graph, node, 'strength_model');
      return value.on === false ? [] : [lora(value.lora ?? value, weight)];
    }
    const [, slot] = match;
    const isUnused =
      slot !== undefined &&
      Number(slot) > (numberOf(inputs.lora_count ?? inputs.num_loras) ?? Infinity);
    if (isUnused || inputs[`switch_${slot ?? ''}`] === 'Off' || inputs.switch === 'Off') return [];
    const weights =
      slot === undefined
        ? ['strength_model', 'lora_model_strength', 'lora_strength', 'strength']
        : [`strength_${slot}`, `model_weight_${slot}`, `lora_wt_${slot}`, `lora_${slot}_strength`];
    // A stack holds the weights of both its modes, and applies one.
    if ((inputs.input_mode ?? inputs.mode) === 'advanced') {
      weights.unshift(`model_str_${slot ?? ''}`, `lora_${slot ?? ''}_model_strength`);
    }
    const weight = weights.find((input) => input in inputs);
    return [lora(scalar(graph, node, name), weight && scalar(graph, node, weight))];
  });
  return used.reverse();
}

function distinct(loras: JsonObject[]): JsonObject[] {
  return [...new Map(loras.map((used) => [JSON.stringify(used), used])).values()];
}
