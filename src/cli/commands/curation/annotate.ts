import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import type { AnnotationBody, AnnotationDto } from '../../../sessions/curation/curation.dto.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { resolveUnambiguously } from '../history/queries.js';
import { describeIndices, selectedIndices } from './selection.js';

export function rate(
  sessionId: string,
  selection: string,
  rating: number,
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const done = await annotate(service, sessionId, selection, { rating });
    const verdict = ['rejected', 'no rating'][rating + 1] ?? formatCount(rating, 'star');
    show(options, done, [`${describeIndices(done.indices)}: ${verdict}.`]);
  });
}

export function note(
  sessionId: string,
  selection: string,
  words: string[],
  options: OutputOptions & { remove?: boolean },
): Promise<void> {
  return withService(options, async (service) => {
    if (Boolean(options.remove) === words.length > 0) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'Give either the text of the note or --remove.',
      );
    }
    const done = await annotate(service, sessionId, selection, { note: words.join(' ') });
    show(options, done, [
      `${describeIndices(done.indices)}: note ${done.note ? 'saved' : 'removed'}.`,
    ]);
  });
}

export function reparent(
  sessionId: string,
  selection: string,
  parent: string,
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const parentIndex =
      parent === 'none' ? null : await resolveUnambiguously(service, sessionId, parent);
    const done = await annotate(service, sessionId, selection, { parentIndex });
    const origin = parentIndex === null ? 'a fresh start' : `made from #${parentIndex}`;
    show(options, done, [`${describeIndices(done.indices)}: ${origin}.`]);
  });
}

async function annotate(
  service: Connection,
  sessionId: string,
  selection: string,
  annotation: AnnotationBody,
): Promise<AnnotationDto> {
  const indices = await selectedIndices(service, sessionId, [selection]);
  const path = `${sessionPath(sessionId)}/iterations`;
  return callApi(service, 'PATCH', path, { indices, ...annotation });
}
