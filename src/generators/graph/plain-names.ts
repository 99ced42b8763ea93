import type { GraphNode } from './node-graph.js';

/** The ends of dotted names that say something about the prompt or the shared settings. */
const KNOWN_ENDS = /prompt|^text|seed$|^(?:steps|cfg|sampler_name|scheduler|model|\w+_name)$/;

/**
 * The same nodes with the input names that the reader's rules know: likely names for the editor's
 * positions, `prompt` for `model.prompt`, and `lora_name_0` for `loras.0.lora_name`.
 */
export function withPlainNames(nodes: ReadonlyMap<string, GraphNode>): Map<string, GraphNode> {
  return new Map([...nodes].map(([id, node]) => [id, renamed(node)]));
}

function renamed(node: GraphNode): GraphNode {
  const taken = new Set(Object.keys(node.inputs));
  const inputs = Object.entries(node.inputs).map(([name, value]) => {
    const plain = node.guessedNames?.get(name) ?? undotted(name);
    if (taken.has(plain)) return [name, value] as const;
    taken.add(plain);
    return [plain, value] as const;
  });
  return { ...node, inputs: Object.fromEntries(inputs) };
}

function undotted(name: string): string {
  if (!name.includes('.')) return name;
  const [end = '', index = '', list = ''] = name.split('.').reverse();
  if (/lora/.test(list) && /^\d+$/.test(index)) {
    return `${end === 'name' ? 'lora_name' : end}_${index}`;
  }
  return KNOWN_ENDS.test(end) ? end : name;
}
