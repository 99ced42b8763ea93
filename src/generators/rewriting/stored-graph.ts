import { applyEdits, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { findInMetadata, type Sidecar } from '../file-metadata.js';
import { feedingNodes } from '../graph/comfy-graph.js';
import { type ComfyText, readComfyText } from '../graph/comfy-text.js';
import { executedNodes } from '../graph/find-nodes.js';
import { type GraphNode, type InputAddress, isLink, NodeGraph } from '../graph/node-graph.js';
import { withPlainNames } from '../graph/plain-names.js';
import { readGraph } from '../graph/read-graph.js';
import type { SavedFile } from '../graph/savers.js';
import { objectOf } from '../json-fields.js';
import type { WorkflowNode } from '../workflow-graph.js';
import { EditorWidgets } from './editor-widgets.js';

/** What takes one value: some inputs of the graph, and their widgets in the editor's workflow. */
export interface Slot {
  inputs: InputAddress[];
  /** The kind of JSON value that it holds. */
  type: Node['type'];
  /** Undefined if they were not found. */
  widgets?: Node[];
}

export interface RunnableGraph extends ComfyText {
  api: string;
}

/** The ComfyUI graph of a picture. It is changed as text, which keeps 64-bit seeds exact. */
export class StoredGraph {
  /** The nodes that feed the picture. */
  readonly feeding: WorkflowNode[];
  private readonly nodes: ReadonlyMap<string, GraphNode>;
  private readonly tree?: Node;
  private readonly editor?: EditorWidgets;

  private constructor(
    readonly text: RunnableGraph,
    private readonly file: SavedFile,
  ) {
    this.nodes = executedNodes(objectOf(text.api) ?? {});
    this.feeding = feedingNodes(this.nodes, file);
    this.tree = parseTree(text.api);
    this.editor = text.workflow === undefined ? undefined : new EditorWidgets(text.workflow);
  }

  /** Undefined unless a file holds the graph that ran. Throws a `RangeError` if it is too large. */
  static read(image: Buffer, sidecars: readonly Sidecar[], path?: string): StoredGraph | undefined {
    const { api, workflow } = readComfyText(image, sidecars);
    if (api === undefined) return undefined;
    const infotext = findInMetadata(image, sidecars, path, (metadata) => metadata.infotext);
    return new StoredGraph({ api, workflow }, { path, infotext });
  }

  /** The ids of the nodes that may have written the picture. */
  get savers(): string[] {
    const sources = new Set(
      this.feeding.flatMap(({ links }) => Object.values(links).map(({ node }) => node)),
    );
    return this.feeding.map(({ id }) => id).filter((id) => !sources.has(id));
  }

  /** The prompt and settings that a picture would be read to have, if these inputs held `value`. */
  readWith(inputs: InputAddress[], value: JsonValue): { settings: JsonObject; warnings: string[] } {
    const nodes = new Map(this.nodes);
    for (const { id, name } of inputs) {
      const node = nodes.get(id);
      if (node) nodes.set(id, { ...node, inputs: { ...node.inputs, [name]: value } });
    }
    const graph = new NodeGraph(withPlainNames(nodes));
    const { prompt, parameters, warnings } = readGraph(graph, this.file);
    return { settings: { ...parameters, prompt }, warnings };
  }

  /** These inputs, with any others that the editor gives the same widget's value. */
  slotOf(own: InputAddress[]): Slot {
    const traced = own.map((input) => this.editor?.trace(input, this.valueAt(input) ?? null));
    const sharing = traced
      .flatMap((widget) => widget?.inputs ?? [])
      .filter((input) => {
        const value = this.valueAt(input);
        return value !== undefined && !isLink(value);
      });
    const inputs = new Map([...own, ...sharing].map((input) => [this.jsonAt(input), input]));
    const [first] = inputs.keys();
    return {
      inputs: [...inputs.values()],
      type: first?.type ?? 'null',
      widgets: traced.every((widget) => widget !== undefined)
        ? traced.flatMap(({ copies }) => copies)
        : undefined,
    };
  }

  /**
   * The graph with this JSON text in each slot. The workflow is left out unless it can take every
   * value too, as it would otherwise open as another picture's recipe.
   */
  write(values: (readonly [Slot, json: string])[]): RunnableGraph {
    const { api, workflow } = this.text;
    const replace = (text: string, placesOf: (slot: Slot) => Node[]): string => {
      const places = new Map(
        values.flatMap(([slot, json]) => placesOf(slot).map((place) => [place, json])),
      );
      return applyEdits(
        text,
        [...places].map(([{ offset, length }, content]) => ({ offset, length, content })),
      );
    };
    const takesAll = workflow !== undefined && values.every(([{ widgets }]) => widgets);
    return {
      api: replace(api, ({ inputs }) => inputs.flatMap((input) => this.jsonAt(input) ?? [])),
      workflow: takesAll ? replace(workflow, ({ widgets = [] }) => widgets) : undefined,
    };
  }

  private valueAt({ id, name }: InputAddress): JsonValue | undefined {
    return this.nodes.get(id)?.inputs[name];
  }

  private jsonAt({ id, name }: InputAddress): Node | undefined {
    return this.tree && findNodeAtLocation(this.tree, [id, 'inputs', name]);
  }
}
