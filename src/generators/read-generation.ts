import { isPng } from '../images/formats/png-chunks.js';
import { messageOf } from '../platform/errors/failure.js';
import type { JsonObject } from '../platform/text/json.js';
import { declaredModel } from './declared-model.js';
import { withExtras } from './extras.js';
import { embeddedMetadata, isXmpSidecar, sidecarMetadata, type Sidecar } from './file-metadata.js';
import type { Metadata } from './metadata.js';
import type { NamedInput, Operation } from './provenance.js';
import { readProvenance } from './provenance/read-provenance.js';
import { xmpRating } from './rating.js';
import type { Reader, ReaderResult } from './reader.js';
import { READERS } from './readers.js';
import { readPlainText } from './readers/plain-text.js';
import { storableInputs, storableParameters, storableText } from './storable.js';
import { containerTimestamp } from './timestamp.js';

export interface Generation {
  /** Null when nothing says which program made the image. */
  generator: string | null;
  prompt: string;
  parameters: JsonObject;
  operation: Operation;
  /** What a service or an enhancer made of the prompt, if that differs. */
  revisedPrompt?: string;
  inputs: NamedInput[];
  /** -1 (rejected) or 1 to 5. */
  rating?: number;
  timestamp?: Date;
  warnings: string[];
}

export type { Sidecar };

const NO_METADATA = 'No generation metadata was found, so the prompt is empty.';
const ONLY_MODEL = 'The file names its model but holds no prompt.';

/** Reads how an image was made. It never throws, and what it returns can always be stored. */
export function readGeneration(
  image: Buffer,
  sidecars: readonly Sidecar[] = [],
  fileName?: string,
): Generation {
  const warnings = new Set<string>();
  const embedded = readEmbedded(image, fileName, warnings);
  const texts = sidecars.filter((sidecar) => !isXmpSidecar(sidecar));
  const reading = embedded.reading?.prompt.trim()
    ? embedded.reading
    : mergeWithSidecar(embedded.reading, readSidecars(texts, fileName, warnings));
  const declared =
    reading?.parameters.model === undefined && !reading?.generator
      ? declaredModel(image, embedded.metadata)
      : {};
  if (!reading) warnings.add('model' in declared ? ONLY_MODEL : NO_METADATA);
  for (const warning of reading?.warnings ?? []) {
    warnings.add(storableText(warning, 'A warning', warnings));
  }

  const timestamp =
    reading?.timestamp ?? (embedded.metadata && containerTimestamp(embedded.metadata));
  const rating = ratingOf(image, sidecars, embedded.metadata);
  const prompt = storableText(reading?.prompt ?? '', 'The prompt', warnings).trim();
  const revisedPrompt = storableText(
    reading?.revisedPrompt ?? '',
    'The revised prompt',
    warnings,
  ).trim();
  return {
    generator: reading?.generator ?? null,
    prompt,
    parameters: storableParameters({ ...reading?.parameters, ...declared }, warnings),
    operation: reading?.operation ?? 'generate',
    ...(revisedPrompt !== '' && revisedPrompt !== prompt && { revisedPrompt }),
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

function readEmbedded(
  image: Buffer,
  fileName: string | undefined,
  warnings: Set<string>,
): { metadata?: Metadata; reading?: ReaderResult } {
  let metadata: Metadata | undefined;
  for (metadata of embeddedMetadata(image, fileName, warnings)) {
    const reading = withExtras(firstReading([metadata], READERS, warnings), metadata);
    if (reading) return { metadata, reading };
  }
  return { metadata };
}

/** An image can record settings without a prompt, and a sidecar then adds what it lacks. */
function mergeWithSidecar(
  embedded?: ReaderResult,
  sidecar?: ReaderResult,
): ReaderResult | undefined {
  if (!embedded || !sidecar) return embedded ?? sidecar;
  const parameters = { ...sidecar.parameters, ...embedded.parameters };
  return {
    ...sidecar,
    generator: embedded.generator,
    parameters,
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
    warnings.add(
      'The sidecar holds no prompt: it should be plain text, or valid JSON with a "prompt".',
    );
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
