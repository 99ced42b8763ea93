import { isPng } from '../images/formats/png-chunks.js';
import { messageOf } from '../platform/errors/failure.js';
import { declaredModel } from './declared-model.js';
import { embeddedMetadata, isXmpSidecar, Sidecar, sidecarMetadata } from './file-metadata.js';
import type { Metadata } from './metadata.js';
import type { Provenance } from './provenance.js';
import { graphProvenance } from './provenance/from-graph.js';
import { namedPictures, settingsProvenance } from './provenance/from-settings.js';
import { xmpRating } from './rating.js';
import { workflowGraphOf } from './read-workflow-graph.js';
import type { Reader, ReaderResult } from './reader.js';
import { READERS } from './readers.js';
import { withExtras } from './readers/automatic1111.js';
import { readPlainText } from './readers/text-sidecar.js';
import { storableInputs, storableParameters, storableText } from './storable.js';
import { containerTimestamp } from './timestamp.js';
import { nodeGraphOf } from './workflow-graph.js';

export interface Generation extends Omit<ReaderResult, keyof Provenance>, Provenance {
  /** -1 (rejected) or 1 to 5. */
  rating?: number;
  warnings: string[];
}

export type { Sidecar };

const NO_METADATA = 'No generation metadata was found, so the prompt is empty.';
const NO_PROMPT =
  'The sidecar holds no prompt: it should be plain text, or valid JSON with a "prompt".';
const ONLY_MODEL = 'The file names its model but holds no prompt.';

/** Reads how an image was made. It never throws, and what it returns can always be stored. */
export function readGeneration(
  image: Buffer,
  sidecars: readonly Sidecar[] = [],
  fileName?: string,
): Generation {
  const warnings = new Set<string>();
  let metadata: Metadata | undefined;
  let reading: ReaderResult | undefined;
  for (metadata of embeddedMetadata(image, fileName, warnings)) {
    reading = withExtras(firstReading([metadata], READERS, warnings), metadata);
    if (reading) break;
  }
  if (!reading?.prompt.trim()) {
    const texts = sidecars.filter((sidecar) => !isXmpSidecar(sidecar));
    const sidecar = readSidecars(texts, fileName, warnings);
    reading = reading && sidecar ? withSidecar(reading, sidecar) : (reading ?? sidecar);
  }
  const isUnnamed = reading?.parameters.model === undefined && !reading?.generator;
  const declared = isUnnamed ? declaredModel(image, metadata) : {};
  if (!reading) warnings.add('model' in declared ? ONLY_MODEL : NO_METADATA);
  for (const warning of reading?.warnings ?? []) {
    warnings.add(storableText(warning, 'A warning', warnings));
  }

  const timestamp = reading?.timestamp ?? (metadata && containerTimestamp(metadata));
  const rating = ratingOf(image, sidecars, metadata);
  const prompt = storableText(reading?.prompt ?? '', 'The prompt', warnings).trim();
  const revised = storableText(reading?.revisedPrompt ?? '', 'The revised prompt', warnings).trim();
  return {
    generator: reading?.generator ?? null,
    prompt,
    parameters: storableParameters({ ...reading?.parameters, ...declared }, warnings),
    operation: reading?.operation ?? 'generate',
    ...(revised !== '' && revised !== prompt && { revisedPrompt: revised }),
    inputs: storableInputs(reading?.inputs ?? [], warnings),
    ...(rating && { rating }),
    ...(timestamp && { timestamp }),
    warnings: [...warnings],
  };
}

/**
 * An `.xmp` sidecar wins, since the programs that write one leave the image's old rating in place.
 */
function ratingOf(
  image: Buffer,
  sidecars: readonly Sidecar[],
  metadata?: Metadata,
): number | undefined {
  // In a PNG, the packet may be compressed.
  const embedded = isPng(image) ? Buffer.from(metadata?.text('xml:com.adobe.xmp') ?? '') : image;
  const files = [...sidecars.filter(isXmpSidecar).map(({ bytes }) => bytes), embedded];
  return files.map(xmpRating).find((rating) => rating !== undefined);
}

/** An image can record settings without a prompt, and a sidecar then adds what it lacks. */
function withSidecar(embedded: ReaderResult, sidecar: ReaderResult): ReaderResult {
  return {
    ...sidecar,
    generator: embedded.generator,
    parameters: { ...sidecar.parameters, ...embedded.parameters },
    ...(embedded.operation !== 'generate' && { operation: embedded.operation }),
    ...(embedded.inputs?.length && { inputs: embedded.inputs }),
    timestamp: embedded.timestamp ?? sidecar.timestamp,
  };
}

function readSidecars(
  sidecars: readonly Sidecar[],
  fileName: string | undefined,
  warnings: Set<string>,
): ReaderResult | undefined {
  const files = sidecars.flatMap((sidecar) => {
    const metadata = sidecarMetadata(sidecar, fileName, warnings);
    return metadata ? [{ name: sidecar.name, metadata }] : [];
  });
  const all = files.map(({ metadata }) => metadata);
  const texts = files.filter(({ name }) => /\.txt$/i.test(name)).map(({ metadata }) => metadata);
  const reading =
    firstReading(all, READERS, warnings) ?? firstReading(texts, [readPlainText], warnings);
  if (!reading && files.length > 0) {
    warnings.add(NO_PROMPT);
  }
  return reading;
}

function firstReading(
  sources: readonly Metadata[],
  readers: readonly Reader[],
  warnings: Set<string>,
): ReaderResult | undefined {
  for (const read of readers) {
    for (const metadata of sources) {
      try {
        const reading = read(metadata);
        if (reading) return { ...reading, ...readProvenance(reading, metadata) };
      } catch (error) {
        // A graph past its budget, or nested deeper than the stack, must not stop an import.
        warnings.add(`Some metadata could not be read: ${messageOf(error)}.`);
      }
    }
  }
  return undefined;
}

/** What a reader found of how a picture was made, completed from its graph or its settings. */
function readProvenance(reading: ReaderResult, metadata: Metadata): Provenance {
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
