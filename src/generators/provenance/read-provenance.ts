import type { Metadata } from '../metadata.js';
import { nodeGraphOf } from '../node-graph-of.js';
import type { Provenance } from '../provenance.js';
import { workflowGraphOf } from '../read-workflow-graph.js';
import type { ReaderResult } from '../reader.js';
import { graphProvenance } from './from-graph.js';
import { namedPictures, settingsProvenance } from './from-settings.js';

/** What a reader found of how a picture was made, completed from its graph or its settings. */
export function readProvenance(reading: ReaderResult, metadata: Metadata): Provenance {
  const { parameters, operation, inputs } = reading;
  const traced = inputs ? undefined : traceGraph(metadata);
  if (traced?.inputs.length) return traced;
  // Even if the graph loads no picture, the settings beside it may state the operation.
  const named = inputs ?? (traced ? [] : namedPictures(parameters));
  return settingsProvenance(parameters, named, operation);
}

function traceGraph(metadata: Metadata): Provenance | undefined {
  const graph = workflowGraphOf(metadata);
  try {
    return graph && graphProvenance(nodeGraphOf(graph));
  } catch {
    // The graph is too large to follow, which must not cost the prompt that was read.
    return undefined;
  }
}
