import type { Page } from '../platform/http/pagination.js';
import { valueText } from '../platform/text/value-text.js';
import type { IterationDto } from '../sessions/dto/iteration.dto.js';
import { paint, printable, shortened } from './terminal.js';

/** Sweden writes dates as ISO 8601 does. */
export const formatTime = (timestamp: string): string =>
  paint(
    'dim',
    new Date(timestamp).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' }),
  );
export const promptLine = (prompt: string): string => `    ${printable(prompt) || '(no prompt)'}`;

export function fieldLine(name: string, text: string): string {
  return `    ${paint('dim', `${name}:`)} ${printable(text)}`;
}

export function headline(iteration: IterationDto): string {
  const { index, timestamp, source, labels, operation, rating } = iteration;
  return [
    paint('yellow', `#${index}`),
    formatTime(timestamp),
    ...(source?.fileName ? [printable(shortened(source.fileName, 60))] : []),
    ...(operation === 'generate' ? [] : [operation]),
    ...(rating === 0 ? [] : [rating < 0 ? paint('red', 'rejected') : '★'.repeat(rating)]),
    ...labels.map((label) => paint('cyan', `@${label}`)),
  ].join('  ');
}

/** All that is needed to generate it again. */
export function iterationLines(iteration: IterationDto): string[] {
  const { prompt, dimensions, parameters } = iteration;
  const settings: [string, unknown][] = [
    ['size', `${dimensions.width} × ${dimensions.height}`],
    ...Object.entries(parameters),
  ];
  return [
    headline(iteration),
    promptLine(prompt),
    ...provenanceLines(iteration),
    ...settings.map(([name, value]) => fieldLine(name, valueText(value))),
  ];
}

function provenanceLines({ revisedPrompt, inputs, note, metadata }: IterationDto): string[] {
  return [
    ...(revisedPrompt ? [fieldLine('revised prompt', revisedPrompt)] : []),
    ...inputs.map(({ role, fileName, sessionId, index, matchedBy }) => {
      const location = sessionId === null ? [] : [`${sessionId} #${String(index)}`];
      const caveat = matchedBy === 'name' ? ' (by its name only)' : '';
      return fieldLine(
        role,
        ([fileName ?? [], location].flat().join(', ') || 'a picture') + caveat,
      );
    }),
    ...(note ? [fieldLine('note', note)] : []),
    ...(metadata ? [fieldLine('metadata', JSON.stringify(metadata))] : []),
  ];
}

export function ambiguityNote(reference: string, index: number, others: number[]): string {
  return others.length > 0
    ? `'${reference}' may mean iteration ${index}, or else ${others.join(', ')}`
    : `'${reference}' is only a weak match for iteration ${index}`;
}

/** What to say under a list that is empty, or that its limit cut short. */
export function listRemark({ items, nextCursor }: Partial<Page<unknown>>, ifEmpty: string): string {
  if (!items?.length) return ifEmpty;
  return nextCursor ? 'There are more; raise --limit to see them.' : '';
}

export function previousNote(previous: number | null, now: number): string {
  return previous === null || previous === now ? '' : ` (before: #${previous})`;
}
