import { readGeneration, type Generation, type Sidecar } from '../../generators/read-generation.js';
import { contentHashOf } from '../../images/formats/content-hash.js';
import type { InspectedImage } from '../../images/image.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../platform/limits.js';
import type { IterationDraft } from '../../sessions/iterations/iteration.js';
import type { IterationFields } from './recording.dto.js';

/** The fields that a caller may give, and that are otherwise read from the file. */
export const READ_FIELDS = [
  'prompt',
  'parameters',
  'operation',
  'revisedPrompt',
  'inputs',
] as const;
export type ReadField = (typeof READ_FIELDS)[number];

export const givenSetting = (name: string): string => `parameters.${name}`;

export interface RecordedFile {
  image: InspectedImage;
  name?: string;
  sidecars: Sidecar[];
}

export type DraftWithoutParent = Omit<IterationDraft, 'parentIndex'>;

/** Fills in what the caller left out from the image and its metadata. */
export function draftOf(
  fields: IterationFields,
  file: RecordedFile | undefined,
): { draft: DraftWithoutParent; warnings: string[] } {
  const size = fields.dimensions ?? file?.image.facts;
  if (!size || (!file && fields.prompt === undefined)) {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'Send an image, or else both a prompt and dimensions {width, height}.',
    );
  }
  const read = file && readGeneration(file.image.bytes, file.sidecars, file.name);
  const [generator, fileName] = [read?.generator ?? null, file?.name ?? null];
  const readsSettings = fields.parameters === undefined || fields.mergeParameters;
  const reliesOnMetadata = fields.prompt === undefined || (readsSettings && generator !== null);
  return {
    draft: {
      prompt: fields.prompt ?? read?.prompt ?? '',
      parameters: parametersOf(fields, read),
      operation: fields.operation ?? read?.operation ?? 'generate',
      revisedPrompt: (fields.revisedPrompt ?? read?.revisedPrompt) || null,
      inputs: read?.inputs ?? [],
      rating: read?.rating ?? 0,
      metadata: fields.metadata ?? null,
      given: givenFields(fields),
      dimensions: { width: size.width, height: size.height },
      timestamp: fields.timestamp === undefined ? new Date() : new Date(fields.timestamp),
      source: (generator ?? fileName) === null ? null : { generator, fileName },
      image: file?.image.facts ?? null,
      contentHash: file && contentHashOf(file.image.bytes),
      sidecars: file?.sidecars ?? [],
    },
    warnings: [...(read && reliesOnMetadata ? read.warnings : []), ...sizeWarnings(fields, file)],
  };
}

function parametersOf(
  { parameters, mergeParameters }: IterationFields,
  read: Generation | undefined,
): IterationDraft['parameters'] {
  if (!mergeParameters) return parameters ?? read?.parameters ?? {};
  const merged = { ...read?.parameters, ...parameters };
  if (Buffer.byteLength(JSON.stringify(merged)) <= LIMITS.parametersBytes) return merged;
  throw new PentimentoError(
    'TOO_LARGE',
    `parameters and the file's settings together exceed ${formatBytes(LIMITS.parametersBytes)}; send fewer, or leave out mergeParameters.`,
  );
}

function givenFields(fields: IterationFields): string[] {
  return READ_FIELDS.filter((field) => fields[field] !== undefined).flatMap((field) =>
    field === 'parameters' && fields.mergeParameters
      ? Object.keys(fields.parameters ?? {}).map(givenSetting)
      : field,
  );
}

function sizeWarnings({ dimensions }: IterationFields, file: RecordedFile | undefined): string[] {
  if (!dimensions || !file) return [];
  const { width, height } = file.image.facts;
  if (dimensions.width === width && dimensions.height === height) return [];
  return [
    `The given dimensions, ${dimensions.width} × ${dimensions.height}, are not the picture's, ${width} × ${height}; they were recorded as given.`,
  ];
}
