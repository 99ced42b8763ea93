import { groupBy } from '../../../platform/collections/group-by.js';
import { isSink, type Edge, type Vertex } from './linked-graph.js';

/** Leads from a node of either graph to the same node in the other. */
export type NodePairs = ReadonlyMap<Vertex, Vertex>;

type KeyOf = (vertex: Vertex) => number | string;

/** What counts as evidence that two nodes are one. */
interface Strategy {
  /** Nodes whose key is unique in both graphs are paired first. */
  anchors: readonly KeyOf[];
  /** Each weighs a likeness that runs from 0 to 1. */
  weights: { values: number; feeders: number; consumers: number };
}

const byNeighbourhood: KeyOf = (vertex) => vertex.neighbourhoodHash;
const byUpstream: KeyOf = (vertex) => vertex.upstreamHash;
const byValues: KeyOf = (vertex) => vertex.ownHash;
const byType: KeyOf = (vertex) => vertex.node.type;

/**
 * Equal values are good evidence when a LoRA is added, but mislead when two samplers swap seeds. No
 * weighting suits every edit, so the caller tries each and keeps the shortest diff.
 */
export const STRATEGIES: readonly Strategy[] = [
  { anchors: [byNeighbourhood, byValues], weights: { values: 4, feeders: 1, consumers: 1 } },
  { anchors: [], weights: { values: 1, feeders: 0, consumers: 4 } },
  { anchors: [byUpstream], weights: { values: 2, feeders: 2, consumers: 1 } },
  { anchors: [], weights: { values: 4, feeders: 1, consumers: 2 } },
];

/** A loader can feed hundreds of like nodes. They are then told apart by their other links. */
const MAX_CANDIDATES_PER_LINK = 64;
const SCORE_STEPS = 16;

interface Candidate {
  from: Vertex;
  to: Vertex;
  valueLikeness: number;
  /** How many of their links lead to nodes that are partners. */
  feeders: number;
  consumers: number;
}

/** Pairs the surest nodes first, and works outwards: each new pair is evidence for its neighbours. */
export class Pairing {
  private readonly partners = new Map<Vertex, Vertex>();
  private readonly candidates = new Map<number, Candidate>();
  /** By score. A candidate whose score rises is queued again. */
  private readonly queues: (Candidate[] | undefined)[] = [];

  constructor(
    private readonly from: Vertex[],
    private readonly to: Vertex[],
    private readonly strategy: Strategy,
  ) {}

  run(): NodePairs {
    this.pairUnique(this.strategy.anchors);
    for (const sinks of commonGroups(this.from.filter(isSink), this.to.filter(isSink), byType)) {
      this.propose(...sinks);
    }
    this.takeCandidates();
    // The remaining nodes could not be paired through their neighbours.
    this.pairUnique([byUpstream, byValues]);
    this.takeCandidates();
    for (const [olds, news] of this.unpairedGroups(byValues)) {
      for (const old of olds) {
        while (news[0] && this.partners.has(news[0])) news.shift();
        this.pairAndSpread(old, news[0]);
      }
    }
    if (this.isDone()) return this.partners;
    for (const [olds, news] of commonGroups(this.from, this.to, byType)) {
      if (olds.length === 1 && news.length === 1) this.pairAndSpread(olds[0], news[0]);
    }
    this.pairReplacements();
    return this.partners;
  }

  private pairUnique(keys: readonly KeyOf[]): void {
    const pairs: [Vertex, Vertex][] = [];
    for (const keyOf of keys) {
      for (const [olds, news] of this.unpairedGroups(keyOf)) {
        const [[old], [current]] = [olds, news];
        if (!old || !current || olds.length > 1 || news.length > 1) continue;
        if (old.node.type !== current.node.type) continue;
        this.partners.set(old, current).set(current, old);
        pairs.push([old, current]);
      }
    }
    for (const [old, current] of pairs) this.proposeNeighbours(old, current);
  }

  /** Nodes of different types that stand in the same place. */
  private pairReplacements(): void {
    const isLoneSink = (vertex: Vertex): boolean => isSink(vertex) && !this.partners.has(vertex);
    this.pairAndSpread(this.from.find(isLoneSink), this.to.find(isLoneSink));
    for (const old of this.from.toReversed()) {
      if (this.isDone()) return;
      const inputs = this.partners.get(old)?.inputs ?? [];
      for (const [[a], [b]] of commonGroups(old.inputs, inputs, ({ input }) => input)) {
        if (a && b && doLikeWork(a.source, b.source)) this.pairAndSpread(a.source, b.source);
      }
    }
  }

  private isDone(): boolean {
    return this.partners.size === 2 * Math.min(this.from.length, this.to.length);
  }

  private unpairedGroups(keyOf: KeyOf): [Vertex[], Vertex[]][] {
    if (this.isDone()) return [];
    const unpaired = (vertices: Vertex[]): Vertex[] =>
      vertices.filter((vertex) => !this.partners.has(vertex));
    return commonGroups(unpaired(this.from), unpaired(this.to), keyOf);
  }

  private pairAndSpread(old?: Vertex, current?: Vertex): void {
    if (old && current && this.pair(old, current)) this.takeCandidates();
  }

  private pair(old: Vertex, current: Vertex): boolean {
    if (this.partners.has(old) || this.partners.has(current)) return false;
    this.partners.set(old, current).set(current, old);
    this.proposeNeighbours(old, current);
    return true;
  }

  private takeCandidates(): void {
    while (this.queues.length > 0) {
      const best = this.queues.at(-1)?.pop();
      if (best) this.pair(best.from, best.to);
      else this.queues.pop();
    }
  }

  private proposeNeighbours(old: Vertex, current: Vertex): void {
    this.proposeAlong(old.inputs, current.inputs, 'source');
    this.proposeAlong(old.outputs, current.outputs, 'target');
  }

  private proposeAlong(olds: Edge[], news: Edge[], end: 'source' | 'target'): void {
    const isOpen = (edge: Edge): boolean => !this.partners.has(edge[end]);
    if (!olds.some(isOpen)) return;
    const keyOf = (edge: Edge): string => `${edge.input} ${edge[end].node.type}`;
    const endsOf = (edges: Edge[]): Vertex[] => edges.map((edge) => edge[end]);
    for (const [a, b] of commonGroups(olds.filter(isOpen), news.filter(isOpen), keyOf)) {
      this.propose(endsOf(a), endsOf(b), end === 'source' ? 'consumers' : 'feeders');
    }
  }

  private propose(olds: Vertex[], news: Vertex[], evidence?: 'feeders' | 'consumers'): void {
    if (olds.length * news.length > MAX_CANDIDATES_PER_LINK) return;
    for (const from of olds) {
      for (const to of news) {
        const key = from.position * this.to.length + to.position;
        const candidate = this.candidates.get(key) ?? {
          from,
          to,
          valueLikeness: valueLikeness(from, to),
          feeders: 0,
          consumers: 0,
        };
        if (evidence) candidate[evidence]++;
        this.candidates.set(key, candidate);
        (this.queues[Math.round(SCORE_STEPS * this.scoreOf(candidate))] ??= []).push(candidate);
      }
    }
  }

  private scoreOf({ from, to, ...candidate }: Candidate): number {
    const { values, feeders, consumers } = this.strategy.weights;
    const share = (shared: number, a: Edge[], b: Edge[]): number =>
      Math.min(1, shared / Math.max(1, a.length, b.length));
    return (
      values * candidate.valueLikeness +
      feeders * share(candidate.feeders, from.inputs, to.inputs) +
      consumers * share(candidate.consumers, from.outputs, to.outputs)
    );
  }
}

/** Whether both have no inputs, as loaders do, or share an input's name, as samplers do. */
function doLikeWork({ inputs: olds }: Vertex, { inputs: news }: Vertex): boolean {
  const names = new Set(olds.map(({ input }) => input));
  return olds.length + news.length === 0 || news.some(({ input }) => names.has(input));
}

/**
 * From 0 to 0.5 by the share of equal values. If all are equal, from 0.6 to 1 by how alike the
 * neighbours are.
 */
function valueLikeness(a: Vertex, b: Vertex): number {
  if (a.ownHash === b.ownHash) {
    const surroundings = [
      Number(a.inputs.length === b.inputs.length),
      Number(a.upstreamHash === b.upstreamHash),
      Number(a.neighbourhoodHash === b.neighbourhoodHash),
      1 / (1 + Math.abs(a.depth - b.depth)),
    ];
    return 0.6 + surroundings.reduce((sum, likeness) => sum + likeness) / 10;
  }
  const names = Object.keys(a.values);
  const shared = names.filter((name) => a.values[name] === b.values[name]).length;
  return shared / (2 * Math.max(1, names.length));
}

/** For each key that both lists have, its items in the first and in the second. */
function commonGroups<Item>(
  olds: readonly Item[],
  news: readonly Item[],
  keyOf: (item: Item) => number | string,
): [Item[], Item[]][] {
  const newGroups = groupBy(news, keyOf);
  const groups: [Item[], Item[]][] = [];
  for (const [key, group] of groupBy(olds, keyOf)) {
    const others = newGroups.get(key);
    if (others) groups.push([group, others]);
  }
  return groups;
}
