import { findInMetadata, type Sidecar } from '../file-metadata.js';
import { endOfJson, foldKey, jsonOf, objectOf, textOf } from '../json-fields.js';
import { Metadata } from '../metadata.js';
import { executedNodes, isEditorWorkflow } from './find-nodes.js';

/** ComfyUI's two graphs as JSON text. They are never parsed and printed, which would round seeds. */
export interface ComfyText {
  /** The graph that ran, in the form that the API takes. */
  api?: string;
  /** The workflow that the editor opens. */
  workflow?: string;
}

/** The graphs as a file holds them, changed only as far as ComfyUI needs to take them again. */
export function readComfyText(image: Buffer, sidecars: readonly Sidecar[]): ComfyText {
  const found: ComfyText = {};
  findInMetadata(image, sidecars, undefined, (metadata) => {
    // Some saving nodes store one graph under the other's name, so each is told by its shape.
    for (const text of candidates(metadata)) {
      const json = objectOf(text) ?? {};
      if (isEditorWorkflow(json)) found.workflow ??= strictJson(text);
      else if (executedNodes(json).size > 0) found.api ??= withoutIsChanged(strictJson(text));
    }
    return found.workflow && found.api;
  });
  return found;
}

function candidates(metadata: Metadata): string[] {
  const named = [metadata.text('prompt'), metadata.text('workflow')].flatMap((text) => text ?? []);
  const records = metadata.comments.filter((text) => /^\s*(?:\[\s*)?\{/.test(text));
  return [...named, ...records.flatMap((text) => [...graphMembers(text), text])];
}

/** The `prompt` and `workflow` members of a JSON record, cut out of its text. */
function graphMembers(record: string): string[] {
  const members: string[] = [];
  const key = /\s*"((?:[^"\\]|\\.){0,256})"\s*:\s*/y;
  key.lastIndex = record.indexOf('{') + 1;
  for (let match = key.exec(record); match; match = key.exec(record)) {
    const start = key.lastIndex;
    const end = endOfJson(record, start);
    if (/^(?:prompt|workflow)$/.test(foldKey(match[1] ?? ''))) {
      const value = record.slice(start, end);
      members.push(value.startsWith('"') ? (textOf(jsonOf(value)) ?? '') : value);
    }
    const comma = record.indexOf(',', end);
    if (comma === -1) break;
    key.lastIndex = comma + 1;
  }
  return members;
}

/** Python writes a bare `NaN` or `Infinity`, which other parsers refuse. */
function strictJson(text: string): string {
  const tokens = /"|NaN|Infinity/g;
  let [strict, copied] = ['', 0];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    if (match[0] === '"') {
      tokens.lastIndex = endOfJson(text, match.index);
    } else {
      strict +=
        text.slice(copied, match.index) + (match[0] === 'NaN' ? 'null' : String(Number.MAX_VALUE));
      copied = tokens.lastIndex;
    }
  }
  return strict + text.slice(copied);
}

/** ComfyUI takes a node's `is_changed` on trust, and so would serve a stale result from its cache. */
function withoutIsChanged(graph: string): string {
  const tokens = /"is_changed"\s*:\s*|["{}]/g;
  const rest = /[^,}]*(,\s*)?/y;
  const kept: string[] = [];
  let [copied, depth] = [0, 0];
  for (let match = tokens.exec(graph); match; match = tokens.exec(graph)) {
    const [token] = match;
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (token === '"') tokens.lastIndex = endOfJson(graph, match.index);
    else if (depth === 2) {
      rest.lastIndex = endOfJson(graph, tokens.lastIndex);
      const isLast = !rest.exec(graph)?.[1];
      const before = graph.slice(copied, match.index);
      kept.push(isLast ? before.trimEnd().replace(/,$/, '') : before);
      copied = tokens.lastIndex = rest.lastIndex;
    }
  }
  return kept.join('') + graph.slice(copied);
}
