import type { JsonObject, JsonValue } from '../../common/json.js';
import { defined, listOf, numberOf, objectOf, objectsOf, textOf } from '../json-fields.js';
import { StepBudget, type GraphNode } from './node-graph.js';
import { namedWidgets } from './widget-names.js';

const MUTED = 2;
const BYPASSED = 4;
/** Inside a subgraph, links from its own inputs start at this node id. */
const SUBGRAPH_INPUTS = '-10';
const SUBGRAPH_OUTPUTS = '-20';

interface Link {
  from: string;
  fromSlot: number;
  to: string;
  toSlot: number;
}

/** The top graph, or one use of a subgraph. */
interface Scope {
  prefix: string;
  definition: JsonObject;
  nodes: Map<string, JsonObject>;
  links: Map<string, Link>;
  children: Map<string, Scope>;
  host?: { scope: Scope; node: JsonObject };
}

/** Turns the editor's workflow into the flat graph that it would have sent to be run. */
export function workflowNodes(workflow: JsonObject): Map<string, GraphNode> {
  return new Flattening(workflow).nodes;
}

class Flattening {
  readonly nodes = new Map<string, GraphNode>();
  private readonly budget = new StepBudget(200_000);
  private readonly subgraphs: Map<string, JsonObject>;
  private readonly resolving = new Set<Link>();

  constructor(workflow: JsonObject) {
    const subgraphs = objectsOf(objectOf(workflow.definitions)?.subgraphs);
    this.subgraphs = new Map(subgraphs.map((subgraph) => [idOf(subgraph.id), subgraph]));
    this.collect(this.open(workflow, ''));
  }

  private open(definition: JsonObject, prefix: string, host?: Scope['host']): Scope {
    const [nodes, links] = [objectsOf(definition.nodes), listOf(definition.links)];
    this.budget.spend(prefix.length + nodes.length + links.length + 1);
    const scope: Scope = {
      prefix,
      definition,
      nodes: new Map(
        nodes.filter(({ mode }) => mode !== MUTED).map((node) => [idOf(node.id), node]),
      ),
      links: new Map(links.map(parseLink)),
      children: new Map(),
      host,
    };
    for (const [id, node] of scope.nodes) {
      const subgraph = node.mode === BYPASSED ? undefined : this.subgraphs.get(idOf(node.type));
      if (subgraph) scope.children.set(id, this.open(subgraph, `${prefix}${id}:`, { scope, node }));
    }
    return scope;
  }

  private collect(scope: Scope): void {
    for (const child of scope.children.values()) this.collect(child);
    for (const [id, node] of scope.nodes) {
      if (node.mode === BYPASSED || scope.children.has(id)) continue;
      this.budget.spend(listOf(node.inputs).length + listOf(node.widgets_values).length);
      const wired = objectsOf(node.inputs).map(
        (input) => [idOf(input.name), this.resolve(scope, input)] as const,
      );
      const inputs = { ...namedWidgets(node), ...defined(Object.fromEntries(wired)) };
      this.nodes.set(scope.prefix + id, {
        type: idOf(node.type),
        inputs,
        title: textOf(node.title),
      });
    }
  }

  private resolve(scope: Scope, input: JsonObject | undefined): JsonValue | undefined {
    return this.follow(scope, scope.links.get(idOf(input?.link)));
  }

  private follow(scope: Scope, link: Link | undefined): JsonValue | undefined {
    if (!link || this.resolving.has(link)) return undefined;
    this.resolving.add(link);
    const value = this.origin(scope, link);
    this.resolving.delete(link);
    return value;
  }

  private origin(scope: Scope, { from, fromSlot }: Link): JsonValue | undefined {
    if (from === SUBGRAPH_INPUTS) return this.subgraphInput(scope, fromSlot);
    const node = scope.nodes.get(from);
    if (!node) return undefined;
    const inputs = objectsOf(node.inputs);
    this.budget.spend(inputs.length + 1);

    const child = scope.children.get(from);
    if (child) {
      const output = this.search(child.links).find(
        ({ to, toSlot }) => to === SUBGRAPH_OUTPUTS && toSlot === fromSlot,
      );
      return this.follow(child, output);
    }
    if (node.type === 'Reroute' || node.type === 'SetNode') return this.resolve(scope, inputs[0]);
    if (node.type === 'GetNode') {
      const variable = (of: JsonObject): JsonValue | undefined => listOf(of.widgets_values)[0];
      const setter = this.search(scope.nodes).find(
        (other) => other.type === 'SetNode' && variable(other) === variable(node),
      );
      return this.resolve(scope, objectsOf(setter?.inputs)[0]);
    }
    if (node.mode === BYPASSED) {
      const type = objectsOf(node.outputs)[fromSlot]?.type;
      return this.resolve(
        scope,
        [inputs[fromSlot], ...inputs].find((input) => input?.type === type),
      );
    }
    // A primitive's value was copied into the widget that it feeds.
    return node.type === 'PrimitiveNode'
      ? listOf(node.widgets_values)[0]
      : [scope.prefix + from, fromSlot];
  }

  /** What is wired to a subgraph from outside, else the value of the widget on its face. */
  private subgraphInput({ definition, host }: Scope, slot: number): JsonValue | undefined {
    const declared = objectsOf(definition.inputs);
    const name = declared[slot]?.name;
    if (!host || name === undefined) return undefined;
    const [inputs, proxies] = [
      objectsOf(host.node.inputs),
      listOf(objectOf(host.node.properties)?.proxyWidgets),
    ];
    this.budget.spend(declared.length + inputs.length + proxies.length);
    const wired = this.resolve(
      host.scope,
      inputs.find((input) => input.name === name),
    );
    const widgets =
      proxies.length > 0
        ? proxies.map((proxy) => (idOf(listOf(proxy)[0]) === '-1' ? listOf(proxy)[1] : undefined))
        : declared
            .filter(({ type }) => /^(?:INT|FLOAT|STRING|BOOLEAN|COMBO)$/.test(idOf(type)))
            .map((input) => input.name);
    return wired ?? listOf(host.node.widgets_values)[widgets.indexOf(name)] ?? undefined;
  }

  private search<Item>(items: Map<string, Item>): Item[] {
    this.budget.spend(Math.ceil(items.size / 16));
    return [...items.values()];
  }
}

/** Links are arrays at the top of a workflow and objects in a subgraph. */
function parseLink(link: JsonValue): [string, Link] {
  const named = objectOf(link);
  const [id, from, fromSlot, to, toSlot] = named
    ? [named.id, named.origin_id, named.origin_slot, named.target_id, named.target_slot]
    : listOf(link);
  return [
    idOf(id),
    {
      from: idOf(from),
      fromSlot: numberOf(fromSlot) ?? 0,
      to: idOf(to),
      toSlot: numberOf(toSlot) ?? 0,
    },
  ];
}

function idOf(value: JsonValue | undefined): string {
  return typeof value === 'number' ? String(value) : (textOf(value) ?? '');
}
