import { sessionPath } from '../api/paths.js';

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

export function manyPath(
  sessionId: string,
  iterationIds: string[],
  part: '' | '/image' | '/html',
): string {
  const references = iterationIds.map((iterationId) => {
    const [, session, index = ''] = ID.exec(iterationId) ?? [];
    return ['reference', session ? `session:${session} ${index}` : index];
  });
  return `${sessionPath(sessionId)}/compare/many${part}?${new URLSearchParams(references).toString()}`;
}
