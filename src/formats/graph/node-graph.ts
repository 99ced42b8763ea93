import type { JsonObject, JsonValue } from '../../common/json.js';
import { numberOf } from '../json-fields.js';

/** An input is a literal, or a link to another node's output: `[id, slot]`. */
export interface GraphNode {
  type: string;
  inputs: JsonObject;
  title?: string;
  /** The SHA-256 of the file that the node loaded. */
  fileHash?: string;
  /** The text that a viewer node was handed in this very run. */
  shown?: string;
}

export interface Source {
  node: GraphNode;
  slot: number;
}

/** Bounds the work that any graph can cause, far above what a real one needs. */
export class StepBudget {
  constructor(private left: number) {}

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new RangeError('the node graph is too large to follow');
  }
}

const BOOLEAN_BRANCHES = [
  ['on_true', 'on_false'],
  ['tt_value', 'ff_value'],
  ['text_a', 'text_b'],
  ['conditioning_a', 'conditioning_b'],
] as const;
const CONTEXT_CHOICE = /^ctx_\d+$/;
const SELECTOR = /^(?:switch|boolean|cond|condition|select|index|input)$/i;

/** A graph as it ran: links lead through reroutes, and through the chosen side of each switch. */
export class NodeGraph {
  readonly warnings = new Set<string>();
  readonly budget = new StepBudget(1_000_000);

  constructor(private readonly byId: ReadonlyMap<string, GraphNode>) {}

  get nodes(): GraphNode[] {
    return [...this.byId.values()];
  }

  inputNames(node: GraphNode): string[] {
    const names = Object.keys(node.inputs);
    this.budget.spend(names.length + 1);
    return names;
  }

  /** The nodes that are wired to this one, both sides of a switch included. */
  sources(node: GraphNode): GraphNode[] {
    return this.inputNames(node).flatMap((name) => {
      const value = node.inputs[name];
      return (isLink(value) ? this.byId.get(String(value[0])) : undefined) ?? [];
    });
  }

  /** What reaches an input: a literal, or the output that feeds it. */
  follow(node: GraphNode, name: string): { literal?: JsonValue; source?: Source } {
    const passed = new Set<GraphNode>();
    let slot: number | undefined;
    for (let value = node.inputs[name]; ;) {
      this.budget.spend();
      if (!isLink(value)) return { literal: value };
      const source = this.byId.get(String(value[0]));
      if (!source || passed.has(source)) return {};
      passed.add(source);
      const chosen = this.chosenInput(source);
      if (chosen === undefined) return { source: { node: source, slot: slot ?? value[1] } };
      // A context switch has the same outputs as the context that it chooses.
      if (CONTEXT_CHOICE.test(chosen)) slot ??= value[1];
      value = source.inputs[chosen];
    }
  }

  /** A node and all that feed it through the matching inputs, nearest first. */
  upstream(start: GraphNode, through = /^/): GraphNode[] {
    const reached = new Set([start]);
    for (const node of reached) {
      for (const name of this.inputNames(node)) {
        const source = through.test(name) ? this.follow(node, name).source : undefined;
        if (source) reached.add(source.node);
      }
    }
    return [...reached];
  }

  warn(node: GraphNode, doubt: string): void {
    if (this.warnings.size < 5) this.warnings.add(`The node "${node.type.slice(0, 80)}" ${doubt}.`);
  }

  private chosenInput(node: GraphNode): string | undefined {
    if (!/reroute|switch|ifelse|branch|^PreviewAny$/i.test(node.type)) return undefined;
    const names = this.inputNames(node);
    const context = names.find((name) => CONTEXT_CHOICE.test(name) && this.isFed(node, name));
    if (context !== undefined) return context;
    const selector = names.find((name) => SELECTOR.test(name) && names.length > 1);
    if (selector === undefined) {
      // Without a selector, the first connected input wins.
      const isFirstWins = names.length === 1 || /any|reroute/i.test(node.type);
      return isFirstWins ? names.find((name) => isLink(node.inputs[name])) : undefined;
    }
    const choice = this.constant(node.inputs[selector]);
    if (typeof choice === 'boolean') {
      const pair = BOOLEAN_BRANCHES.find((sides) => sides.some((side) => side in node.inputs));
      return pair?.[choice ? 0 : 1];
    }
    const position = numberOf(choice);
    return position === undefined
      ? undefined
      : names.find((name) => Number(/\d{1,4}$/.exec(name)?.[0]) === position);
  }

  /** A context whose sources are all muted stays in the graph, with no inputs. */
  private isFed({ inputs }: GraphNode, name: string): boolean {
    const link = inputs[name];
    const source = isLink(link) ? this.byId.get(String(link[0])) : undefined;
    return source !== undefined && this.inputNames(source).length > 0;
  }

  /** A selector is often fed by a chain of nodes that only hold or hand on one value. */
  constant(input: JsonValue | undefined): JsonValue | undefined {
    let value = input;
    for (let hops = 0; isLink(value) && hops < 8; hops++) {
      const source = this.byId.get(String(value[0]));
      const [only, ...others] =
        source && !/not|invert/i.test(source.type) ? this.inputNames(source) : [];
      value = only !== undefined && others.length === 0 ? source?.inputs[only] : undefined;
    }
    return value;
  }
}

export function isLink(value: JsonValue | undefined): value is [string | number, number] {
  return (
    Array.isArray(value) &&
    value.length === 2 &&
    (typeof value[0] === 'string' || Number.isInteger(value[0])) &&
    Number.isInteger(value[1])
  );
}
