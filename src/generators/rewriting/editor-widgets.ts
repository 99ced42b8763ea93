import { applyEdits, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { JsonValue } from '../../platform/text/json.js';
import { withoutComments, workflowNodes } from '../graph/editor/flatten.js';
import { widgetsOf } from '../graph/editor/widget-names.js';
import type { GraphNode, InputAddress } from '../graph/node-graph.js';
import { asText, objectOf, objectsOf } from '../json-fields.js';

/** Far from any value that a person would type. */
const FIRST_MARK = 2 ** 40;
const MAX_MARKS = 2000;

interface TracedWidget {
  /** Every copy of the value in the workflow's text. */
  copies: Node[];
  /** Every input that takes the value, as when a primitive feeds several. */
  inputs: InputAddress[];
}

/** Finds where the editor's workflow holds the value of an input of the graph that ran. */
export class EditorWidgets {
  private readonly nodes: Map<string, GraphNode>;
  private readonly stored: Node[];

  constructor(private readonly workflow: string) {
    this.nodes = workflowNodes(objectOf(workflow) ?? {});
    this.stored = storedValues(parseTree(workflow));
  }

  /**
   * A value may come by way of primitives, reroutes, groups and subgraphs. So each widget that holds
   * it is given a mark of its own, and the workflow is flattened to see which mark arrives.
   */
  trace({ id, name }: InputAddress, value: JsonValue): TracedWidget | undefined {
    const node = this.nodes.get(id);
    const key = node && editorName(node, name, value);
    if (!node || key === undefined) return undefined;
    const own = node.inputs[key];
    const held = typeof own === 'object' ? undefined : String(own);
    const alike = this.stored
      .filter((stored) => {
        const text = this.textOf(stored);
        return text === held || withoutComments(text) === held;
      })
      .slice(0, MAX_MARKS);
    const edits = alike.map(({ type, offset, length }, at) => {
      const mark = FIRST_MARK + at;
      return { offset, length, content: type === 'string' ? `"${mark}"` : String(mark) };
    });
    const marked = objectOf(applyEdits(this.workflow, edits)) ?? {};
    const widgetOf = (mark: unknown): Node | undefined => alike[Number(mark) - FIRST_MARK];

    const flattened = workflowNodes(marked);
    const source = widgetOf(flattened.get(id)?.inputs[key]);
    if (!source) return undefined;
    const inputs = [...flattened].flatMap(([id, { inputs }]) =>
      Object.keys(inputs).flatMap((name) =>
        widgetOf(inputs[name]) === source ? { id, name } : [],
      ),
    );
    // A widget that is fed by a wire still holds, and shows, a copy.
    const shown = objectsOf(marked.nodes).flatMap((json) =>
      widgetsOf(json)
        .filter(({ name }) => inputs.some((fed) => fed.id === asText(json.id) && fed.name === name))
        .flatMap((widget) => widgetOf(widget.value) ?? []),
    );
    const listed = [source, ...shown];
    const named = listed.flatMap((copy) => alike.find((other) => other === namedCopy(copy)) ?? []);
    return { copies: [...listed, ...named], inputs };
  }

  /** A number past 2^53 is taken from the text, as parsing would round it. */
  private textOf({ type, value, offset, length }: Node): string {
    const isLarge = type === 'number' && Math.abs(value as number) > Number.MAX_SAFE_INTEGER;
    return isLarge ? this.workflow.slice(offset, offset + length) : String(value);
  }
}

/** The editor stores values by position, so a custom node's input may have to be told by its value. */
function editorName(
  { inputs, guessedNames }: GraphNode,
  name: string,
  value: JsonValue,
): string | undefined {
  if (name in inputs) return name;
  const [only, ...others] = Object.keys(inputs).filter((key) => inputs[key] === value);
  return others.length === 0
    ? only
    : [only, ...others].find((key) => guessedNames?.get(key ?? '') === name);
}

/** The values of all widgets, at any depth of the workflow. */
function storedValues(json: Node | undefined): Node[] {
  const [key, value] = json?.type === 'property' ? (json.children ?? []) : [];
  if (!/^widgets_values(_named)?$/.test(String(key?.value))) {
    return json?.children?.flatMap(storedValues) ?? [];
  }
  return valuesOf(value).filter(({ children }) => !children);
}

/** Newer editors store a node's values a second time, by name and in the same order. */
function namedCopy(listed: Node): Node | undefined {
  const node = listed.parent?.parent?.parent;
  const named = node && findNodeAtLocation(node, ['widgets_values_named']);
  return valuesOf(named)[valuesOf(listed.parent).indexOf(listed)];
}

function valuesOf(json: Node | undefined): Node[] {
  return (
    json?.children?.map((child) => (child.type === 'property' && child.children?.[1]) || child) ??
    []
  );
}
