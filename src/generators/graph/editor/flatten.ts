import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import { asText, listOf, objectOf, objectsOf, textOf } from '../../json-fields.js';
import { isUnnamed } from '../input-names.js';
import type { GraphNode } from '../node-graph.js';
import { StepBudget } from '../step-budget.js';
import {
  type EditorNode,
  type Forwards,
  type InputSource,
  isAnyType,
  parseGraph,
} from './editor-nodes.js';
import { GROUP_PREFIX, openGroupNode } from './group-nodes.js';
import { guessWidgetNames } from './guess-names.js';
import { connectSubgraph } from './subgraphs.js';
import { connectWireless } from './use-everywhere.js';

/** Turns the editor's workflow into the flat graph that it would have sent to be run. */
export function workflowNodes(workflow: JsonObject): Map<string, GraphNode> {
  return new WorkflowFlattener(workflow).graphNodes();
}

class WorkflowFlattener {
  private readonly budget = new StepBudget(500_000);
  private readonly nodes = new Map<string, EditorNode>();
  private readonly subgraphs: Map<string, JsonObject>;
  private readonly groupNodes: JsonObject;

  constructor(workflow: JsonObject) {
    const subgraphs = objectsOf(objectOf(workflow.definitions)?.subgraphs);
    this.subgraphs = new Map(subgraphs.map((subgraph) => [asText(subgraph.id), subgraph]));
    this.groupNodes = objectOf(objectOf(workflow.extra)?.groupNodes) ?? {};
    this.add(workflow, new Map());
  }

  graphNodes(): Map<string, GraphNode> {
    const running = [...this.nodes.values()].filter(
      ({ state, forwards }) => state === 'active' && !forwards,
    );
    return new Map(running.map((node) => [node.id, this.graphNode(node)]));
  }

  /** Adds the top graph or one use of a subgraph, which also sees the variables set around it. */
  private add(graph: JsonObject, outer: ReadonlyMap<string, InputSource>, host?: EditorNode): void {
    const prefix = host ? `${host.id}:` : '';
    const { nodes, links } = parseGraph(graph, prefix, this.budget);
    for (const node of [...nodes.values()]) {
      for (const inner of this.openGroup(node)) nodes.set(inner.id, inner);
    }
    connectWireless(nodes, graph, prefix, this.budget);
    if (host) {
      this.budget.spend(outer.size + listOf(graph.inputs).length);
      const inputs = connectSubgraph(host, graph, { nodes, links });
      this.nodes.set(inputs.id, inputs);
    }

    const variables = new Map(outer);
    for (const node of nodes.values()) {
      const [input] = node.inputs;
      if (isSetter(node) && input?.from) variables.set(variableOf(node), input);
    }
    for (const node of nodes.values()) {
      this.nodes.set(node.id, node);
      node.forwards ??= this.forwardsOf(node, variables);
      const subgraph = node.state === 'active' ? this.subgraphs.get(node.type) : undefined;
      if (subgraph) this.add(subgraph, variables, node);
    }
  }

  private openGroup(node: EditorNode): EditorNode[] {
    if (node.state !== 'active' || !GROUP_PREFIX.test(node.type)) return [];
    const definition = objectOf(this.groupNodes[node.type.replace(GROUP_PREFIX, '')]);
    return definition ? openGroupNode(node, definition, this.budget) : [];
  }

  private forwardsOf(node: EditorNode, variables: Map<string, InputSource>): Forwards | undefined {
    const { type, inputs, outputs, widgets, state } = node;
    if (/^Reroute(?: \(rgthree\))?$/.test(type) || isSetter(node)) return [inputs[0]];
    if (/^(?:easy g|G)etNode$/.test(type)) return [variables.get(variableOf(node))];
    if (type === 'PrimitiveNode') return [{ value: widgets[0]?.value }];
    if (state !== 'bypassed') return undefined;
    this.budget.spend((inputs.length * outputs.length) / 4);
    // Each output hands on the input across from it, else the first of its type.
    return outputs.map((output, slot) => {
      const candidates = [...inputs.slice(slot, slot + 1), ...inputs];
      return (
        candidates.find((input) => input.type === output.type) ??
        candidates.find((input) => input.from && (isAnyType(input.type) || isAnyType(output.type)))
      );
    });
  }

  private graphNode(node: EditorNode): GraphNode {
    const inputs = new Map(node.widgets.map(({ name, value }) => [name, value]));
    const guessedNames = guessWidgetNames(node);
    for (const input of node.inputs) {
      const value = this.resolve(input);
      if (value === undefined) continue;
      // A primitive's value is copied into the widget that it feeds, which would list it twice.
      if (!inputs.has(input.name) && typeof value !== 'object') {
        this.budget.spend(node.widgets.length / 4);
        const copy = node.widgets.find(({ name }) => isUnnamed(name) && inputs.get(name) === value);
        if (copy) inputs.delete(copy.name);
      }
      inputs.set(input.name, value);
    }
    const sent = node.type.startsWith('CLIPTextEncode')
      ? [...inputs].map(([name, value]) => [name, withoutComments(value)] as const)
      : inputs;
    return { type: node.type, title: node.title, inputs: Object.fromEntries(sent), guessedNames };
  }

  /** Follows a wire back to a node that runs, or else gives the furthest literal on the wire. */
  private resolve(start: InputSource): JsonValue | undefined {
    const passed = new Set<InputSource>();
    let literal: JsonValue | undefined;
    for (let feed: InputSource | undefined = start; feed && !passed.has(feed);) {
      passed.add(feed);
      literal = feed.value ?? literal;
      const from: InputSource['from'] = feed.from;
      const source: EditorNode | undefined = from && this.nodes.get(from.node);
      if (!from || !source || source.state === 'muted') break;
      if (!source.forwards) return [from.node, from.slot];
      this.budget.spend();
      feed = source.forwards[from.slot];
    }
    return literal;
  }
}

function isSetter({ type }: EditorNode): boolean {
  return /^(?:easy s|S)etNode$/.test(type);
}

function variableOf({ widgets }: EditorNode): string {
  return textOf(widgets[0]?.value) ?? '';
}

/** The editor takes comments out of a prompt before it runs the graph. */
export function withoutComments(value: JsonValue): JsonValue {
  return typeof value === 'string' ? value.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, '') : value;
}
