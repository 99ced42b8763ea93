import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { LIMITS } from '../platform/limits.js';
import { formatCount } from '../platform/text/format-count.js';
import type { Session } from './api.js';

/** Spaces separate indices too, because PowerShell joins a list that is in a variable with them. */
const LIST = /^\d+((\.\.|-)\d+)?([, ]+\d+((\.\.|-)\d+)?)*$/;
const MAX_NAMED = 12;

/** The indices that references, lists and ranges stand for. Ranges skip erased iterations. */
export async function selectedIndices(session: Session, selections: string[]): Promise<number[]> {
  const indices: number[] = [];
  const ranges: [number, number][] = [];
  for (const selection of selections) {
    if (selection === 'all') ranges.push([0, Infinity]);
    else if (!LIST.test(selection)) indices.push(await session.indexOf(selection));
    else {
      for (const part of selection.split(/[, ]+/)) {
        const ends = part.split(/\.\.|-/).map(Number);
        if (ends.length === 1) indices.push(...ends);
        else ranges.push([Math.min(...ends), Math.max(...ends)]);
      }
    }
  }
  if (ranges.length > 0) indices.push(...(await liveIndices(session, ranges)));
  if (indices.length > 0) return indices;
  throw new PentimentoError('NOT_FOUND', `Session '${session.id}' has no iteration in that range.`);
}

export function describeIndices(indices: number[]): string {
  return indices.length > MAX_NAMED
    ? formatCount(indices.length, 'iteration')
    : indices.map((index) => `#${index}`).join(', ');
}

/** Stops just past the selection limit, so that the service rejects the request. */
async function liveIndices(session: Session, ranges: [number, number][]): Promise<number[]> {
  const highest = Math.max(...ranges.map(([, to]) => to));
  const found: number[] = [];
  for await (const { index } of session.each<{ index: number }>('/iterations', { order: 'asc' })) {
    if (ranges.some(([from, to]) => from <= index && index <= to)) found.push(index);
    if (index >= highest || found.length > LIMITS.selectedIterations) break;
  }
  return found;
}
