import { groupBy } from '../platform/collections/group-by.js';
import type { JsonObject, JsonValue } from '../platform/text/json.js';
import { objectOf, objectsOf, omitFields, omitUndefined, textOf } from './json-fields.js';
import type { Metadata } from './metadata.js';
import type { WorkflowGraph, WorkflowLink, WorkflowNode } from './workflow-graph.js';

interface Invocation {
  id: string;
  type: string;
  fields: JsonObject;
}

interface Edge {
  from: WorkflowLink;
  to: string;
  input: string;
}

interface Invocations {
  nodes: Invocation[];
  edges: Edge[];
}

/** Fields that say where a picture goes and what is written into it, not how it is made. */
const BOOKKEEPING = /^(?:id|type|isintermediate|usecache|board|metadata|workflow)$/;
/** The node types whose output is a picture, as far as their names tell. */
const MAKES_PICTURE = /l2i|vae_decode|^img_|image|esrgan|canvas|paste|blend/;

/**
 * The graph that ran, or else the editor's workflow, with only the nodes that feed a saved picture.
 */
export function invokeAiGraph(metadata: Metadata): WorkflowGraph | undefined {
  const workflow = metadata.json('invokeaiworkflow') ?? {};
  const executed = executedGraph(metadata.json('invokeaigraph') ?? {});
  const { nodes, edges } = executed.nodes.length > 0 ? executed : editedGraph(workflow);
  if (nodes.length === 0) return undefined;

  const byId = new Map(nodes.map((node) => [node.id, node]));
  const wires = edges.filter(
    ({ from, to, input }) => byId.has(from.node) && byId.has(to) && input !== 'metadata',
  );
  const wiresInto = groupBy(wires, ({ to }) => to);
  const wired = nodes.filter(({ id }) => wiresInto.has(id));
  const feeding = new Set(outputsOf(wired, nodes));
  for (const id of feeding) for (const { from } of wiresInto.get(id) ?? []) feeding.add(from.node);

  const labels = new Map(
    objectsOf(workflow.nodes).map(({ id, data }) => [id, textOf(objectOf(data)?.label)]),
  );
  return {
    form: 'invokeai',
    nodes: nodes
      .filter(({ id }) => feeding.has(id))
      .map(({ id, type, fields }): WorkflowNode => {
        const links = namedLinks(wiresInto.get(id) ?? [], byId);
        // A field keeps its last typed value while an edge overrides it.
        const values = Object.entries(omitFields(fields, BOOKKEEPING)).filter(
          ([name, value]) => value !== null && !Object.hasOwn(links, name),
        );
        const title = labels.get(id) || null;
        return { id, type, title, values: Object.fromEntries(values), links };
      }),
  };
}

/**
 * InvokeAI writes the whole graph into every picture of a run, but its metadata only into the
 * result. A picture without metadata is therefore intermediate, unless the graph has a node that
 * saves to the gallery without metadata.
 */
export function isInvokeAiIntermediate(metadata: Metadata): boolean {
  if (metadata.text('invokeaimetadata') !== undefined) return false;
  const { nodes, edges } = executedGraph(metadata.json('invokeaigraph') ?? {});
  const described = new Set(edges.flatMap(({ to, input }) => (input === 'metadata' ? to : [])));
  const feeding = new Set(edges.map(({ from }) => from.node));
  const mayHaveSaved = ({ id, type, fields }: Invocation): boolean =>
    fields.is_intermediate !== true &&
    !described.has(id) &&
    (MAKES_PICTURE.test(type) || !feeding.has(id));
  return nodes.length > 0 && !nodes.some(mayHaveSaved);
}

function outputsOf(wired: Invocation[], all: Invocation[]): string[] {
  const saved = wired.filter(({ fields }) => fields.is_intermediate === false);
  const makesPicture = ({ type }: Invocation): boolean => MAKES_PICTURE.test(type);
  const guesses = [saved, wired.filter(makesPicture), wired];
  return (guesses.find((nodes) => nodes.length > 0) ?? all).map(({ id }) => id);
}

/** A collector takes any number of edges on its one input, so they are numbered: `item0`. */
function namedLinks(
  edges: Edge[],
  nodes: ReadonlyMap<string, Invocation>,
): Record<string, WorkflowLink> {
  const typeOf = ({ from }: Edge): string => nodes.get(from.node)?.type ?? '';
  const items = edges
    .filter(({ input }) => input === 'item')
    .sort((one, other) => typeOf(one).localeCompare(typeOf(other), 'en'))
    .map((edge, position) => ({ ...edge, input: `item${position}` }));
  const others = edges.filter(({ input }) => input !== 'item');
  return Object.fromEntries([...others, ...items].map(({ input, from }) => [input, from]));
}

function executedGraph(graph: JsonObject): Invocations {
  const nodes = Object.entries(objectOf(graph.nodes) ?? {}).map(([id, value]) => {
    const fields = objectOf(value) ?? {};
    return { id, type: textOf(fields.type) ?? '', fields };
  });
  const edges = objectsOf(graph.edges).map(({ source, destination }) => {
    const [from, to] = [objectOf(source), objectOf(destination)];
    return edgeOf(from?.node_id, from?.field, to?.node_id, to?.field);
  });
  return { nodes, edges };
}

function editedGraph(workflow: JsonObject): Invocations {
  const nodes = objectsOf(workflow.nodes)
    .filter(({ type }) => type === 'invocation')
    .map(({ id, data }) => {
      const { type, isIntermediate, inputs } = objectOf(data) ?? {};
      const values = Object.entries(objectOf(inputs) ?? {}).map(
        ([name, input]) => [name, objectOf(input)?.value] as const,
      );
      const fields = omitUndefined({
        ...Object.fromEntries(values),
        is_intermediate: isIntermediate,
      });
      return { id: textOf(id) ?? '', type: textOf(type) ?? '', fields };
    });
  // A collapsed edge is only drawn: it stands for the real edges between two folded nodes.
  const edges = objectsOf(workflow.edges).filter(({ type }) => type !== 'collapsed');
  return {
    nodes,
    edges: edges.map((edge) =>
      edgeOf(edge.source, edge.sourceHandle, edge.target, edge.targetHandle),
    ),
  };
}

function edgeOf(...names: (JsonValue | undefined)[]): Edge {
  const [node = '', output = '', to = '', input = ''] = names.map(textOf);
  return { from: { node, output }, to, input };
}
