import type { TimelineDto } from '../comparison/history/timeline.dto.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { sessionPath } from '../platform/http/api-path.js';
import { LIMITS } from '../platform/limits.js';
import { formatCount } from '../platform/text/format-count.js';
import type { AnnotationBody, AnnotationDto } from '../sessions/curation/curation.dto.js';
import type { Service } from './service.js';
import type { Reply } from './with-service.js';

/** Spaces separate indices too, because PowerShell joins a list that is in a variable with them. */
const LIST = /^\d+((\.\.|-)\d+)?([, ]+\d+((\.\.|-)\d+)?)*$/;
const MAX_NAMED = 12;

/** The indices that references, lists and ranges stand for. Ranges skip erased iterations. */
export async function selectedIndices(
  service: Service,
  sessionId: string,
  selections: string[],
): Promise<number[]> {
  const indices: number[] = [];
  const ranges: [number, number][] = [];
  for (const selection of selections) {
    if (selection === 'all') ranges.push([0, Infinity]);
    else if (!LIST.test(selection)) indices.push(await service.indexOf(sessionId, selection));
    else {
      for (const part of selection.split(/[, ]+/)) {
        const ends = part.split(/\.\.|-/).map(Number);
        if (ends.length === 1) indices.push(...ends);
        else ranges.push([Math.min(...ends), Math.max(...ends)]);
      }
    }
  }
  if (ranges.length > 0) indices.push(...(await liveIndices(service, sessionId, ranges)));
  if (indices.length > 0) return indices;
  throw new PentimentoError('NOT_FOUND', `Session '${sessionId}' has no iteration in that range.`);
}

/** Annotates the selected iterations, and says what they now have. */
export async function annotate(
  service: Service,
  sessionId: string,
  selection: string,
  annotation: AnnotationBody,
  outcome: string,
): Promise<Reply> {
  const indices = await selectedIndices(service, sessionId, [selection]);
  const path = `${sessionPath(sessionId)}/iterations`;
  const data = await service.call<AnnotationDto>('PATCH', path, { indices, ...annotation });
  return { data, lines: [`${describeIndices(data.indices)}: ${outcome}.`] };
}

export function describeIndices(indices: number[]): string {
  return indices.length > MAX_NAMED
    ? formatCount(indices.length, 'iteration')
    : indices.map((index) => `#${index}`).join(', ');
}

/** Stops paging just past the selection limit, so that the service rejects the request. */
async function liveIndices(
  service: Service,
  sessionId: string,
  ranges: [number, number][],
): Promise<number[]> {
  const highest = Math.max(...ranges.map(([, to]) => to));
  const found: number[] = [];
  for (let cursor: string | null = null; ;) {
    const query = { order: 'asc', limit: LIMITS.pageItems, cursor };
    const page: TimelineDto = await service.get(`${sessionPath(sessionId)}/iterations`, query);
    const indices = page.items.map(({ index }) => index);
    found.push(
      ...indices.filter((index) => ranges.some(([from, to]) => from <= index && index <= to)),
    );
    cursor = page.nextCursor;
    const isEnough = (indices.at(-1) ?? 0) >= highest || found.length > LIMITS.selectedIterations;
    if (cursor === null || isEnough) return found;
  }
}
