import { findInMetadata, type Sidecar } from './file-metadata.js';
import { comfyGraph } from './graph/comfy-graph.js';
import { invokeAiGraph } from './invokeai-graph.js';
import type { Metadata } from './metadata.js';
import type { WorkflowGraph } from './workflow-graph.js';

/** The nodes that made an image, with their values as the file holds them. It never throws. */
export function readWorkflowGraph(
  image: Buffer,
  sidecars: readonly Sidecar[] = [],
  path?: string,
): WorkflowGraph | undefined {
  return findInMetadata(image, sidecars, path, workflowGraphOf);
}

export function workflowGraphOf(metadata: Metadata): WorkflowGraph | undefined {
  try {
    return invokeAiGraph(metadata) ?? comfyGraph(metadata);
  } catch {
    // The graph is too large to follow, or nested deeper than the stack.
    return undefined;
  }
}
