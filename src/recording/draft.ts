import { PentimentoError } from '../common/pentimento.error.js';
import { readGeneration } from '../formats/read-generation.js';
import type { InspectedImage } from '../images/image.js';
import type { IterationDraft } from '../sessions/iteration.js';
import type { IterationFields } from './recording.dto.js';

/** Fills in what the caller left out from the image and its metadata. */
export function draftOf(
  fields: IterationFields,
  image: InspectedImage | undefined,
  fileName: string | null = null,
): { draft: Omit<IterationDraft, 'parentIndex'>; warnings: string[] } {
  const size = fields.dimensions ?? image?.facts;
  if (!size || (!image && fields.prompt === undefined)) {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'Send an image, or else both a prompt and dimensions {width, height}.',
    );
  }
  const embedded = image && readGeneration(image.bytes);
  const generator = embedded?.generator ?? null;
  const reliesOnMetadata =
    fields.prompt === undefined || (fields.parameters === undefined && generator !== null);
  return {
    draft: {
      prompt: fields.prompt ?? embedded?.prompt ?? '',
      parameters: fields.parameters ?? embedded?.parameters ?? {},
      dimensions: { width: size.width, height: size.height },
      timestamp: fields.timestamp === undefined ? new Date() : new Date(fields.timestamp),
      source: (generator ?? fileName) === null ? null : { generator, fileName },
      image: image?.facts ?? null,
    },
    warnings: embedded && reliesOnMetadata ? embedded.warnings : [],
  };
}
