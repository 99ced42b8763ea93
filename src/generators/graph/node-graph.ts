import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { EDITOR_STATE } from './input-names.js';
import { StepBudget } from './step-budget.js';
import { chosenInput, CONTEXT_CHOICE } from './switches.js';

/** An input is a literal, or a link to another node's output: `[id, slot]`. */
export interface GraphNode {
  type: string;
  inputs: JsonObject;
  title?: string;
  /** The SHA-256 of the file that the node loaded. */
  fileHash?: string;
  /** The text that a viewer node was handed in this very run. */
  shown?: string;
  /** Likely names for the inputs that the editor stored by position. */
  guessedNames?: ReadonlyMap<string, string>;
}

/** One input of one node. */
export interface InputAddress {
  id: string;
  name: string;
}

export function isLink(value: JsonValue | undefined): value is [string | number, number] {
  return (
    Array.isArray(value) &&
    value.length === 2 &&
    (typeof value[0] === 'string' || Number.isInteger(value[0])) &&
    Number.isInteger(value[1])
  );
}

/** Whether a node only shows what it is handed, and so holds a copy of it. */
export function isViewer(type: string): boolean {
  return /show|display|preview.?(?:any|text|string)|(?:text|string).?preview/i.test(type);
}

export interface Source {
  node: GraphNode;
  slot: number;
}

/** A graph as it ran: links lead through reroutes, and through the chosen side of each switch. */
export class NodeGraph {
  readonly warnings = new Set<string>();
  readonly budget = new StepBudget(2_000_000);
  readonly nodes: GraphNode[];
  private readonly choices = new Map<GraphNode, string | undefined>();

  constructor(private readonly byId: ReadonlyMap<string, GraphNode>) {
    this.nodes = [...byId.values()];
  }

  /** All of them, or those that match. */
  inputNames(node: GraphNode, pattern?: RegExp): string[] {
    const names = Object.keys(node.inputs);
    this.budget.spend(names.length + 1);
    return pattern ? names.filter((name) => pattern.test(name)) : names;
  }

  sourceOf(value: JsonValue | undefined): GraphNode | undefined {
    return isLink(value) ? this.byId.get(String(value[0])) : undefined;
  }

  /** The nodes that are wired to this one, both sides of a switch included. */
  sources(node: GraphNode): GraphNode[] {
    return this.inputNames(node).flatMap((name) => this.sourceOf(node.inputs[name]) ?? []);
  }

  /** What reaches an input: a literal, or the output that feeds it. */
  follow(node: GraphNode, name: string): { literal?: JsonValue; source?: Source } {
    const passed = new Set<GraphNode>();
    let value = node.inputs[name];
    let contextSlot: number | undefined;
    this.budget.spend();
    while (isLink(value)) {
      const source = this.sourceOf(value);
      if (!source || passed.has(source)) return {};
      const chosen = this.choiceOf(source);
      if (chosen === undefined) return { source: { node: source, slot: contextSlot ?? value[1] } };
      this.budget.spend();
      passed.add(source);
      // A context switch has the same outputs as the context that it chooses.
      if (CONTEXT_CHOICE.test(chosen)) contextSlot ??= value[1];
      value = source.inputs[chosen];
    }
    return { literal: value };
  }

  /** A node and all that feed it through the matching inputs, nearest first. */
  upstream(start: GraphNode, through?: RegExp): GraphNode[] {
    const reached = new Set([start]);
    for (const node of reached) {
      for (const name of this.inputNames(node, through)) {
        const { source } = this.follow(node, name);
        if (source) reached.add(source.node);
      }
    }
    return [...reached];
  }

  /** The value at the start of a chain of nodes that only hold, hand on or negate one. */
  constant(input: JsonValue | undefined): JsonValue | undefined {
    let [value, isNegated] = [input, false];
    for (let hops = 0; isLink(value); hops++) {
      const source = this.sourceOf(value);
      if (!source || hops === 16) return undefined;
      const names = this.inputNames(source).filter((name) => !EDITOR_STATE.test(name));
      // A list of choices puts out the choice, and then its position.
      const isCombo = names.includes('choice') && names.includes('index');
      const name = isCombo ? ['choice', 'index'][value[1]] : names.length === 1 && names[0];
      if (/Not(?![a-z])|\bnot\b|[Ii]nver[ts]|[Nn]egat/.test(source.type)) isNegated = !isNegated;
      value = typeof name === 'string' ? source.inputs[name] : undefined;
    }
    if (!isNegated) return value;
    return typeof value === 'boolean' ? !value : undefined;
  }

  warn(node: GraphNode, warning: string): void {
    if (this.warnings.size < 5)
      this.warnings.add(`The node "${node.type.slice(0, 80)}" ${warning}.`);
  }

  private choiceOf(node: GraphNode): string | undefined {
    if (!this.choices.has(node)) this.choices.set(node, chosenInput(this, node));
    return this.choices.get(node);
  }
}
