import { PentimentoError } from '../common/pentimento.error.js';
import type { ToolCall } from './protocol/handlers.js';

const INDEX_FIELD = /^(iteration|parent)Index\d?$/;

/** A model that passes "latest" for an index is told which tool turns it into one. */
export function withReferenceAdvice(error: PentimentoError, call: ToolCall): PentimentoError {
  const hasWords = Object.entries(call.arguments ?? {}).some(
    ([name, value]) =>
      INDEX_FIELD.test(name) && typeof value === 'string' && Number.isNaN(Number(value)),
  );
  if (error.code !== 'VALIDATION_FAILED' || !hasWords) return error;
  const sentence = `${error.message} To turn words into an index, call resolve-iteration-reference.`;
  return new PentimentoError(error.code, sentence, error.details);
}
