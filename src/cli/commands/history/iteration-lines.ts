import type { TimelineDto } from '../../../comparison/history/timeline.dto.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { valueText } from '../../../platform/common/value-text.js';
import type { SearchHitDto } from '../../../resolution/search/search.dto.js';
import type { IterationDto } from '../../../sessions/dto/iteration.dto.js';
import type { SessionDto } from '../../../sessions/dto/session.dto.js';
import { paint, printable, shortened } from '../../terminal.js';

/** Sweden writes dates as ISO 8601 does. */
const LOCAL_TIME = new Intl.DateTimeFormat('sv-SE', { dateStyle: 'short', timeStyle: 'short' });

const formatTime = (timestamp: string): string =>
  paint('dim', LOCAL_TIME.format(new Date(timestamp)));
const promptLine = (prompt: string): string => `    ${printable(prompt) || '(no prompt)'}`;

function fieldLine(name: string, text: string): string {
  return `    ${paint('dim', `${name}:`)} ${printable(text)}`;
}

export function headline({
  index,
  timestamp,
  source,
  labels,
  operation,
  rating,
}: IterationDto): string {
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

function provenanceLines({ revisedPrompt, inputs, note }: IterationDto): string[] {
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
  ];
}

export function timelineLines({ items, currentIndex }: TimelineDto): string[] {
  return items.flatMap((iteration) => {
    const { index, parentIndex, prompt, change } = iteration;
    const current = index === currentIndex ? `  ${paint('green', '(current)')}` : '';
    const from = parentIndex === null || parentIndex === index - 1 ? '' : `from #${parentIndex}: `;
    return [
      headline(iteration) + current,
      promptLine(shortened(prompt)),
      ...(iteration.note ? [fieldLine('note', shortened(iteration.note))] : []),
      `    ${paint('dim', shortened(`↳ ${from}${change}`))}`,
    ];
  });
}

export function hitLines(hit: SearchHitDto): string[] {
  return [`${paint('bold', hit.sessionId)}  ${headline(hit)}`, promptLine(shortened(hit.prompt))];
}

export function sessionLines(sessions: SessionDto[]): string[] {
  const width = sessions.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  return sessions.map(({ id, name, iterationCount, erasedCount, updatedAt }) =>
    [
      paint('bold', id.padEnd(width)),
      formatTime(updatedAt),
      formatCount(iterationCount - erasedCount, 'iteration'),
      ...(name === id ? [] : [printable(name)]),
    ].join('  '),
  );
}
