import { sessionPath } from '../api/paths.js';
import { withQuery } from '../api/request.js';

export const MIN_MANY = 2;
export const MAX_MANY = 16;

const ID = /^(?:(.+):)?(\d+)$/;

/** `1,4,castle:3` names two iterations of this session and one of another. */
export const parseIds = (many: string): string[] => [
  ...new Set(many.split(',').flatMap((iterationId) => iterationId.trim() || [])),
];

export function validateIds(iterationIds: string[]): string | undefined {
  const invalid = iterationIds.find((iterationId) => !ID.test(iterationId));
  if (invalid) return `“${invalid}” is no iteration's index.`;
  if (iterationIds.length >= MIN_MANY && iterationIds.length <= MAX_MANY) return undefined;
  return `Choose ${MIN_MANY} to ${MAX_MANY} iterations to compare at once, not ${iterationIds.length}.`;
}

export function referenceOf(iterationId: string): string {
  const [, session, index = ''] = ID.exec(iterationId) ?? [];
  return session ? `session:${session} ${index}` : index;
}

export function manyPath(
  sessionId: string,
  iterationIds: string[],
  part: '' | '/image' | '/html',
  caption?: string[],
): string {
  const reference = iterationIds.map(referenceOf);
  return withQuery(`${sessionPath(sessionId)}/compare/many${part}`, { reference, caption });
}
