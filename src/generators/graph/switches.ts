import type { JsonValue } from '../../platform/text/json.js';
import { numberOf } from '../json-fields.js';
import { byNumber, isUnnamed } from './input-names.js';
import { type GraphNode, isLink, type NodeGraph } from './node-graph.js';

export const CONTEXT_CHOICE = /^ctx_\d+$/;
const SWITCHES = /reroute|switch|if.?else|branch|^PreviewAny$/i;
/** Nodes that free memory, and hand on whatever they are given. */
const HOUSEKEEPING = /clean|clear|purge|unload|vram|pass.?through/i;
const SELECTOR =
  /^(?:switch|bool\w*|cond|condition|select\w*|index|input|which|choice|use_\w+|enabled?)$/i;
/** The input that is chosen when the selector is true, and the one when it is false. */
const BOOLEAN_BRANCHES = [
  [/true|^tt_/i, /false|^ff_/i],
  [/_a$/, /_b$/],
] as const;

/** The input that a switch or reroute hands on; nothing for another node, or if that is unknown. */
export function chosenInput(graph: NodeGraph, node: GraphNode): string | undefined {
  const isSwitch = SWITCHES.test(node.type) && !/lora.*(?:load|stack)/i.test(node.type);
  if (!isSwitch && !HOUSEKEEPING.test(node.type)) return undefined;
  const names = graph.inputNames(node).sort(byNumber);
  const wired = names.filter((name) => isLink(node.inputs[name]));
  if (!isSwitch) return wired.find((name) => /^(?:any\w*|value)$/.test(name));

  // A context whose sources are all muted stays in the graph, with no inputs.
  const context = wired.find((name) => {
    const source = CONTEXT_CHOICE.test(name) ? graph.sourceOf(node.inputs[name]) : undefined;
    return source && graph.inputNames(source).length > 0;
  });
  if (context !== undefined) return context;

  const selectors = names.filter((name) => SELECTOR.test(name) && names.length > 1);
  for (const selector of selectors) {
    const branches = names.filter((name) => name !== selector && !isUnnamed(name));
    const chosen = branchFor(graph.constant(node.inputs[selector]), branches);
    if (chosen !== undefined) return chosen;
  }
  // Without a selector, the first connected input wins.
  const mayChoose = selectors.length > 0 || names.some(isUnnamed);
  if (!mayChoose && (names.length === 1 || /any|reroute/i.test(node.type))) {
    return wired[0] ?? names[0];
  }
  const branches = wired.filter((name) => name === 'input' || !SELECTOR.test(name));
  const holdsText = names.some(
    (name) => /text|string|true|false/i.test(name) && !wired.includes(name),
  );
  return branches.length === 1 && !holdsText ? branches[0] : undefined;
}

function branchFor(choice: JsonValue | undefined, branches: string[]): string | undefined {
  const numbered = branches.find((name) => Number(/\d{1,4}$/.exec(name)?.[0]) === numberOf(choice));
  if (numbered !== undefined) return numbered;
  // Older packs give a number for a boolean.
  if (typeof choice !== 'boolean' && choice !== 0 && choice !== 1) return undefined;
  const pair = BOOLEAN_BRANCHES.find((sides) =>
    branches.some((name) => sides.some((side) => side.test(name))),
  );
  return branches.find((name) => pair?.[choice ? 0 : 1].test(name));
}
