import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes, LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import type { IterationChanges } from '../iterations/iteration-writes.repository.js';
import type { StoredIteration } from '../iterations/iteration.js';
import type { AmendmentBody } from './curation.dto.js';

/** The fields that a caller may give, and that are otherwise read from the file. */
export const READ_FIELDS = [
  'prompt',
  'parameters',
  'operation',
  'revisedPrompt',
  'inputs',
] as const;
export type ReadField = (typeof READ_FIELDS)[number];

type Given = Partial<Record<ReadField, unknown>> &
  Pick<AmendmentBody, 'parameters' | 'mergeParameters'>;

export const givenSetting = (name: string): string => `parameters.${name}`;

export function givenFields(fields: Given): string[] {
  return READ_FIELDS.filter((field) => fields[field] !== undefined).flatMap((field) =>
    field === 'parameters' && fields.mergeParameters
      ? Object.keys(fields.parameters ?? {}).map(givenSetting)
      : field,
  );
}

/** The given parameters, in the place of those that the iteration has or laid over them. */
export function parametersOf(
  { parameters, mergeParameters }: Given,
  own: JsonObject = {},
): JsonObject {
  if (!mergeParameters) return parameters ?? own;
  const merged = { ...own, ...parameters };
  if (Buffer.byteLength(JSON.stringify(merged)) <= LIMITS.parametersBytes) return merged;
  throw new PentimentoError(
    'TOO_LARGE',
    `The merged parameters exceed ${formatBytes(LIMITS.parametersBytes)}; send fewer, or leave out mergeParameters.`,
  );
}

export function isAmendment(body: AmendmentBody): boolean {
  return (
    givenFields(body).length > 0 || body.dimensions !== undefined || body.metadata !== undefined
  );
}

export function amendedFields(stored: StoredIteration, body: AmendmentBody): IterationChanges {
  const {
    prompt = stored.prompt,
    revisedPrompt = stored.revisedPrompt,
    operation = stored.operation,
  } = body;
  const { metadata = stored.metadata, dimensions: { width, height } = stored.dimensions } = body;
  const given = givenFields(body);
  // Release 0.1.0 did not note what was given, so all that it stored may have been.
  const earlier = stored.given ?? ['prompt', 'parameters'];
  return {
    prompt,
    revisedPrompt: revisedPrompt || null,
    parameters: parametersOf(body, stored.parameters),
    dimensions: { width, height },
    operation,
    metadata,
    ...(given.length > 0 && { given: [...new Set([...earlier, ...given])] }),
  };
}
