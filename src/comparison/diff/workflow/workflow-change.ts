import { groupBy } from '../../../platform/collections/group-by.js';
import { HIDDEN } from '../../../platform/secrets/secrets.js';
import type { JsonObject, JsonValue } from '../../../platform/text/json.js';
import type {
  NodeNameDto,
  NodeSummaryDto,
  WorkflowChangeDto,
} from '../../dto/recipe-changes.dto.js';
import { MAX_QUOTE_LENGTH, nodeLabel, quote } from '../format-values.js';
import { ownValue } from '../parameter-diff.js';
import { publicText, publicValue } from '../private-values.js';
import { listEdits, quickEdits } from '../prompt-diff.js';
import { hasEdits } from '../prompt/edits.js';
import type { ChangedLink } from './changed-links.js';
import type { GraphEdit } from './find-edits.js';
import type { Edge, Vertex } from './linked-graph.js';

const MAX_ROLES = 8;

/** Writes the edits between two graphs as a reply holds them, with nothing private in them. */
export class ChangeWriter {
  private readonly ordinals = new Map<Vertex, number>();

  constructor(
    from: Vertex[],
    private readonly to: Vertex[],
  ) {
    for (const vertices of [from, to]) {
      for (const twins of groupBy(vertices, ({ node }) => `${node.type}\n${node.title}`).values()) {
        if (twins.length > 1) twins.forEach((twin, at) => this.ordinals.set(twin, at + 1));
      }
    }
  }

  write(edit: GraphEdit): WorkflowChangeDto {
    const relatedNodes =
      edit.kind === 'replaced' ? [edit.old, edit.vertex, ...edit.relatedNodes] : edit.relatedNodes;
    const summaries = (isNew: boolean): NodeSummaryDto[] =>
      relatedNodes
        .filter((vertex) => this.isNew(vertex) === isNew)
        .map((vertex) => ({ ...this.nameOf(vertex), values: shownValues(vertex) }));
    const [nodesAdded, nodesRemoved] = [summaries(true), summaries(false)];
    const { kind, ...sides } = this.sidesOf(edit);
    return {
      kind,
      ...this.nameOf(edit.vertex),
      ...sides,
      ...(nodesAdded.length > 0 && { nodesAdded }),
      ...(nodesRemoved.length > 0 && { nodesRemoved }),
    };
  }

  private sidesOf(edit: GraphEdit): Omit<WorkflowChangeDto, keyof NodeNameDto> {
    const { vertex } = edit;
    switch (edit.kind) {
      case 'value': {
        const input = edit.value.path;
        const from = shownValue(edit.old, input, edit.value.from);
        const to = shownValue(vertex, input, edit.value.to);
        return { kind: 'changed', input: publicText(input), from, to, ...diffTexts(from, to) };
      }
      case 'replaced': {
        const [from, to] = [publicText(edit.old.node.type), publicText(vertex.node.type)];
        return { kind: 'changed', input: null, from, to };
      }
      case 'link':
        return { kind: 'rewired', input: publicText(edit.link.input), ...this.endsOf(edit.link) };
      case 'moved':
        return { kind: 'rewired', input: null, ...this.endsOf(edit.link) };
      case 'node':
        return this.isNew(vertex)
          ? { kind: 'added', input: null, from: null, to: shownValues(vertex) }
          : { kind: 'removed', input: null, from: shownValues(vertex), to: null };
    }
  }

  /** What fed an input before and after: a node, in words, or else the input's own value. */
  private endsOf(link: ChangedLink): Pick<WorkflowChangeDto, 'from' | 'to'> {
    const endOf = (vertex: Vertex, edge: Edge | undefined): JsonValue =>
      edge
        ? this.describeSource(edge)
        : shownValue(vertex, link.input, ownValue(vertex.values, link.input));
    const [from, to] = [endOf(link.old, link.from), endOf(link.current, link.to)];
    return { from, to: typeof to === 'string' && to === from ? `another ${to}` : to };
  }

  /** Such as `CLIPTextEncode 2 ("blurry")`, or `CheckpointLoaderSimple ("base"), output 2`. */
  private describeSource({ source, output }: Edge): string {
    const [input, value] =
      Object.entries(source.values).find(([, each]) => typeof each === 'string' && each) ?? [];
    const text = input === undefined ? null : shownValue(source, input, value);
    const hint = typeof text === 'string' && text !== HIDDEN ? ` (${quote(text)})` : '';
    const slot = output === '0' ? '' : `, output ${publicText(output)}`;
    return nodeLabel(this.nameOf(source)) + hint + slot;
  }

  nameOf(vertex: Vertex): NodeNameDto {
    const { type, title } = vertex.node;
    const nth = this.ordinals.get(vertex);
    return { node: publicText(type), title: title && publicText(title), ...(nth && { nth }) };
  }

  private isNew(vertex: Vertex): boolean {
    return this.to[vertex.position] === vertex;
  }
}

/** In a long text, such as a prompt, a reader would have to search for what changed. */
function diffTexts(from: JsonValue, to: JsonValue): Pick<WorkflowChangeDto, 'textDiff'> {
  if (typeof from !== 'string' || typeof to !== 'string') return {};
  const edits = Math.min(from.length, to.length) > MAX_QUOTE_LENGTH && quickEdits(from, to);
  return edits && hasEdits(edits) ? { textDiff: listEdits(edits) } : {};
}

/** An input's value with nothing private in it; null if it has none. */
function shownValue(vertex: Vertex, input: string, value: JsonValue | undefined): JsonValue {
  if (value === undefined) return null;
  // A node that only holds an API key calls it `value`, so its title and consumers are checked too.
  const roles = new Set(vertex.inputs.length === 0 ? vertex.outputs.map((edge) => edge.input) : []);
  return publicValue([input, vertex.node.title ?? '', ...[...roles].slice(0, MAX_ROLES)], value);
}

function shownValues(vertex: Vertex): JsonObject {
  return Object.fromEntries(
    Object.entries(vertex.values).map(([input, value]) => [
      publicText(input),
      shownValue(vertex, input, value),
    ]),
  );
}
