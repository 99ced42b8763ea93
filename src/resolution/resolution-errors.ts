import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { ResolutionDto } from './dto/resolution.dto.js';
import { explainRange } from './plan/explain.js';
import type { ParsedReference } from './rank/find-described.js';
import type { Suggestions } from './rank/suggestions.js';

const MAX_LABELS = 20;
const MAX_QUOTE_LENGTH = 80;

function quote(text: string): string {
  const characters = Array.from(text);
  return `'${characters.slice(0, MAX_QUOTE_LENGTH).join('')}${characters.length > MAX_QUOTE_LENGTH ? '…' : ''}'`;
}

function listLabels(labels: string[]): string {
  const shown = labels.slice(0, MAX_LABELS).map((label) => `@${label}`);
  const more = labels.length - shown.length;
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function noMatch(
  { id }: Session,
  text: string,
  hints: Suggestions & { labels: string[]; caveat: string } & Pick<
      ParsedReference,
      'exclude' | 'within'
    >,
): PentimentoError {
  const { nearestWords, candidates, labels, exclude, within, caveat } = hints;
  const sentences = [
    `Nothing in session '${id}'${exclude === undefined ? '' : `, other than iteration ${exclude},`} matches ${quote(text)}.`,
    within && explainRange(within),
    nearestWords.length > 0 && `The nearest words in its prompts: ${nearestWords.join(', ')}.`,
    labels.length > 0 && `Its labels: ${listLabels(labels)}.`,
    caveat.trim(),
    "Try fewer or other words, an index, 'latest' or 'first'.",
  ];
  return new PentimentoError('NO_MATCH', sentences.filter(Boolean).join(' '), {
    nearestWords,
    labels,
    candidates,
  });
}

export function unknownLabel({ id }: Session, label: string, labels: string[]): PentimentoError {
  const known = labels.length > 0 ? `Its labels: ${listLabels(labels)}.` : 'It has no labels yet.';
  return new PentimentoError(
    'INVALID_KEYWORD',
    `Session '${id}' has no label ${quote(label)}. ${known} '@current', '@previous', 'latest' and 'first' need none.`,
    { labels },
  );
}

export function noParent({ id }: Session, index: number): PentimentoError {
  return new PentimentoError(
    'INDEX_OUT_OF_BOUNDS',
    `The current iteration of session '${id}', ${index}, has no parent, so there is no '@previous'; use '@current' or an index.`,
  );
}

export function noNeighbour({ id }: Session, index: number, steps: number): PentimentoError {
  const [distance, side] = [Math.abs(steps), steps < 0 ? 'before' : 'after'];
  return new PentimentoError(
    'INDEX_OUT_OF_BOUNDS',
    `Session '${id}' has ${distance === 1 ? 'no iteration' : `fewer than ${distance} iterations`} ${side} iteration ${index}.`,
  );
}

export function noRelative({ id }: Session, index: number, steps: number): PentimentoError {
  const relative =
    steps === -1
      ? 'parent'
      : steps === 1
        ? 'child'
        : `${steps < 0 ? 'ancestor' : 'descendant'} ${Math.abs(steps)} steps away`;
  return new PentimentoError(
    'INDEX_OUT_OF_BOUNDS',
    `That is iteration ${index} of session '${id}', which has no ${relative}.`,
  );
}

export function otherSession({ id }: Session, named: string): PentimentoError {
  return new PentimentoError(
    'VALIDATION_FAILED',
    `The reference names session ${quote(named)}, but this call is for '${id}'; give that one as sessionId.`,
  );
}

export function tooFarBack({ id, iterationCount }: Session, back: number): PentimentoError {
  return new PentimentoError(
    'INDEX_OUT_OF_BOUNDS',
    `Session '${id}' has iterations 0 to ${iterationCount - 1}, less any erased; 'latest~${back}' is out of bounds.`,
    { iterationCount },
  );
}

export function ambiguousReference(
  reference: string | number,
  { resolvedIndex, alternatives }: ResolutionDto,
): PentimentoError {
  const others = alternatives.map(({ index }) => index).join(', ');
  const doubt = others
    ? `may mean iteration ${resolvedIndex}, or else ${others}`
    : `is only a guess at iteration ${resolvedIndex}`;
  return new PentimentoError(
    'VALIDATION_FAILED',
    `${quote(String(reference))} ${doubt}, so nothing was changed. Give the index of the one you mean.`,
    { resolvedIndex, alternatives },
  );
}
