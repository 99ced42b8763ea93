import { isJsonObject } from '../platform/text/json.js';
import { findInMetadata, type Sidecar } from './file-metadata.js';
import { isEditorWorkflow } from './graph/find-nodes.js';
import { endOfJson, foldKey, objectOf, textOf, jsonOf } from './json-fields.js';
import type { Metadata } from './metadata.js';

/** ComfyUI's two graphs as JSON text, character for character as a file holds them. */
interface ComfySources {
  /** The workflow that the editor opens. */
  workflow?: string;
  /** The graph that ran, in the form that the API takes. */
  api?: string;
}

export function readComfySources(image: Buffer, sidecars: readonly Sidecar[]): ComfySources {
  const sources: ComfySources = {};
  findInMetadata(image, sidecars, undefined, (metadata) => {
    // Some saving nodes store one graph under the other's name, so each is told by its shape.
    for (const text of candidates(metadata)) {
      const json = objectOf(text) ?? {};
      const isApi = Object.values(json).some((node) => isJsonObject(node) && 'class_type' in node);
      if (isEditorWorkflow(json)) sources.workflow ??= text;
      else if (isApi) sources.api ??= text;
    }
    return sources.workflow && sources.api;
  });
  return sources;
}

function candidates(metadata: Metadata): string[] {
  const named = [metadata.text('prompt'), metadata.text('workflow')].flatMap((text) => text ?? []);
  const records = metadata.comments.filter((text) => /^\s*(?:\[\s*)?\{/.test(text));
  return [...named, ...records.flatMap((text) => [...graphMembers(text), text])];
}

/**
 * The `prompt` and `workflow` members of a JSON record. They are cut out of the text, because
 * parsing and printing it would round 64-bit seeds and turn `1.0` into `1`.
 */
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
