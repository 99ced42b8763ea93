import { groupBy } from '../../../platform/collections/group-by.js';
import type { ParameterChange } from '../parameter-diff.js';
import { changedLinks, findDetour, type ChangedLink } from './changed-links.js';
import { changedValues } from './changed-values.js';
import type { Edge, Vertex } from './linked-graph.js';
import type { NodePairs } from './pair-nodes.js';

/** One thing that a person did to a graph. */
export type GraphEdit = {
  /** In the second graph, unless it was removed. */
  vertex: Vertex;
  /** Other nodes that only one graph has, and that came or went with this edit. */
  relatedNodes: Vertex[];
} & (
  | { kind: 'value'; old: Vertex; value: ParameterChange }
  | { kind: 'replaced'; old: Vertex }
  | { kind: 'link' | 'moved'; link: ChangedLink }
  | { kind: 'node' }
);

/** The fewest edits that account for every difference between two paired graphs. */
export function findGraphEdits(
  from: Vertex[],
  to: Vertex[],
  partners: NodePairs,
  isAcrossForms: boolean,
): GraphEdit[] {
  const edits: GraphEdit[] = [];
  const links: ChangedLink[] = [];
  for (const vertex of to) {
    const old = partners.get(vertex);
    if (!old) continue;
    const isReplaced = old.node.type !== vertex.node.type;
    if (isReplaced) edits.push({ kind: 'replaced', vertex, old, relatedNodes: [] });
    for (const value of changedValues(old, vertex, isAcrossForms)) {
      edits.push({ kind: 'value', vertex, old, value, relatedNodes: [] });
    }
    for (const link of changedLinks(old, vertex, partners)) {
      // A node of another type has other inputs, so only those that both have are compared.
      if (!isReplaced || (link.from && link.to)) links.push(link);
    }
  }
  new StructuralEdits(partners, edits).explain(links, [...from, ...to]);
  return edits;
}

/** Turns changed links and unpaired nodes into edits, most of which change several of them. */
class StructuralEdits {
  /** The unpaired nodes that an edit accounts for. */
  private readonly placed = new Set<Vertex>();
  private readonly isUnpaired = (vertex: Vertex): boolean => !this.partners.has(vertex);

  constructor(
    private readonly partners: NodePairs,
    private readonly edits: GraphEdit[],
  ) {}

  explain(links: ChangedLink[], vertices: Vertex[]): void {
    for (const link of this.takeMoves(this.takeNewSources(this.takeDetours(links)))) {
      this.edits.push({ kind: 'link', vertex: link.current, link, relatedNodes: [] });
    }
    // Each unpaired node goes to the edit that it feeds, or else gets an edit of its own.
    // Backwards, so that a changed link takes its nodes before the replaced node that it leads to.
    for (const edit of this.edits.toReversed()) this.takeFeeders(edit);
    for (const vertex of vertices.toReversed()) {
      const edit = this.isUnpaired(vertex) && this.addNode(vertex);
      if (edit) this.takeFeeders(edit);
    }
  }

  /** Nodes that were put into a chain or taken out of one. Returns the links that are left. */
  private takeDetours(links: ChangedLink[]): ChangedLink[] {
    const detours = links.map((link) => ({
      link,
      passed: findDetour(link, this.partners, this.isUnpaired)?.map(({ target }) => target),
    }));
    const uses = groupBy(
      detours.flatMap(({ passed = [] }) => passed),
      (vertex) => vertex,
    );
    return detours.flatMap(({ link, passed }) => {
      // If one link bypasses several nodes, it is reported once, and not once for each node.
      const isOneLink = passed?.every((vertex) => uses.get(vertex)?.length === 1);
      if (!passed || (isOneLink && passed.length > 1)) return link;
      for (const vertex of passed) this.addNode(vertex);
      return [];
    });
  }

  /** Finds added or removed nodes that explain a whole group of links. Returns the others. */
  private takeNewSources(links: ChangedLink[]): ChangedLink[] {
    const endOf = (edge: Edge | undefined): string =>
      edge ? `${edge.source.position} ${this.isUnpaired(edge.source) ? '' : edge.output}` : '';
    const groups = groupBy(links, ({ from, to }) => `${endOf(from)}\n${endOf(to)}`);
    return [...groups.values()].flatMap((group) => {
      const ends = [group[0]?.from, group[0]?.to].flatMap((edge) => edge?.source ?? []);
      const [lone, other] = ends.filter(this.isUnpaired);
      if (!lone || other || group.some(hasValueOnOneSide)) return group;
      if (ends.length === 2 && (group.length === 1 || this.placed.has(lone))) return group;
      this.addNode(lone);
      return [];
    });
  }

  /** Finds nodes that moved within a chain. Returns the links that this does not explain. */
  private takeMoves(links: ChangedLink[]): ChangedLink[] {
    const left = new Set(links);
    const byOldSource = groupBy(links, ({ from }) => from?.source);
    const byNewSource = groupBy(links, ({ to }) => to?.source);
    for (const [vertex, own] of groupBy(links, ({ current }) => current)) {
      const old = this.partners.get(vertex);
      const [leftBehind, joined] = [old && byOldSource.get(old), byNewSource.get(vertex)];
      if (!leftBehind || !joined) continue;
      const around = [...leftBehind, ...joined];
      const detours = around.map((link) =>
        left.has(link)
          ? findDetour(link, this.partners, (each) => each === old || each === vertex)
          : undefined,
      );
      if (detours.includes(undefined)) continue;
      const passed = new Set(detours.flat());
      const implied = own.filter(
        ({ from, to }) => from && to && passed.has(from) && passed.has(to),
      );
      const [link] = implied;
      if (!link || !implied.every((each) => left.has(each))) continue;
      for (const each of [...around, ...implied]) left.delete(each);
      this.edits.push({ kind: 'moved', vertex, link, relatedNodes: [] });
    }
    return [...left];
  }

  private addNode(vertex: Vertex): GraphEdit | undefined {
    if (this.placed.has(vertex)) return undefined;
    this.placed.add(vertex);
    const edit: GraphEdit = { kind: 'node', vertex, relatedNodes: [] };
    this.edits.push(edit);
    return edit;
  }

  private takeFeeders(edit: GraphEdit): void {
    const edges = edgesInto(edit);
    for (const { source } of edges) {
      if (!this.isUnpaired(source) || this.placed.has(source)) continue;
      this.placed.add(source);
      edit.relatedNodes.push(source);
      for (const edge of source.inputs) edges.push(edge);
    }
  }
}

function hasValueOnOneSide({ old, current, input }: ChangedLink): boolean {
  return Object.hasOwn(old.values, input) || Object.hasOwn(current.values, input);
}

function edgesInto(edit: GraphEdit): Edge[] {
  if (edit.kind === 'link') return [edit.link.from, edit.link.to].flatMap((edge) => edge ?? []);
  if (edit.kind === 'replaced') return [...edit.old.inputs, ...edit.vertex.inputs];
  return edit.kind === 'node' ? [...edit.vertex.inputs] : [];
}
