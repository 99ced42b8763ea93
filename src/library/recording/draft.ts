import { readGeneration, type Sidecar } from '../../generators/read-generation.js';
import { contentHashOf } from '../../images/formats/content-hash.js';
import type { InspectedImage } from '../../images/image.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { givenFields, parametersOf } from '../../sessions/curation/amendment.js';
import type { IterationDraft } from '../../sessions/iterations/iteration.js';
import type { ImageFile } from './fetch-image.js';
import type { IterationFields } from './recording.dto.js';

type RecordedFile = Omit<ImageFile, 'bytes'> & { image: InspectedImage; sidecars: Sidecar[] };

export type DraftWithoutParent = Omit<IterationDraft, 'parentIndex'>;

/** Fills in what the caller left out from the image and its metadata. */
export function draftOf(
  fields: IterationFields,
  file: RecordedFile | undefined,
): { draft: DraftWithoutParent; warnings: string[] } {
  const size = fields.dimensions ?? file?.image.facts;
  if (!size || (!file && fields.prompt === undefined)) {
    throw invalid('Send an image, or else both a prompt and dimensions {width, height}.');
  }
  const read = file && readGeneration(file.image.bytes, file.sidecars, file.path ?? file.name);
  const [generator, fileName] = [read?.generator ?? null, file?.name ?? null];
  const readsSettings = fields.parameters === undefined || fields.mergeParameters;
  const reliesOnMetadata = fields.prompt === undefined || (readsSettings && generator !== null);
  return {
    draft: {
      prompt: fields.prompt ?? read?.prompt ?? '',
      parameters: parametersOf(fields, read?.parameters),
      operation: fields.operation ?? read?.operation ?? 'generate',
      revisedPrompt: (fields.revisedPrompt ?? read?.revisedPrompt) || null,
      inputs: read?.inputs ?? [],
      rating: fields.rating ?? read?.rating ?? 0,
      note: fields.note?.trim() ? fields.note : null,
      metadata: fields.metadata ?? null,
      given: givenFields(fields),
      dimensions: { width: size.width, height: size.height },
      timestamp: fields.timestamp === undefined ? new Date() : new Date(fields.timestamp),
      source: (generator ?? fileName) === null ? null : { generator, fileName, path: file?.path },
      image: file?.image.facts ?? null,
      contentHash: file && contentHashOf(file.image.bytes),
      sidecars: file?.sidecars ?? [],
    },
    warnings: [...(read && reliesOnMetadata ? read.warnings : []), ...sizeWarnings(fields, file)],
  };
}

function sizeWarnings({ dimensions }: IterationFields, file: RecordedFile | undefined): string[] {
  if (!dimensions || !file) return [];
  const { width, height } = file.image.facts;
  if (dimensions.width === width && dimensions.height === height) return [];
  return [
    `The given dimensions, ${dimensions.width} × ${dimensions.height}, are not the picture's, ${width} × ${height}; they were recorded as given.`,
  ];
}
