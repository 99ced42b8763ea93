import type { JsonObject, JsonValue } from '../../platform/text/json.js';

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
