import { sessionPath } from '../../../src/platform/http/api-path.js';
import type { IterationRef } from '../routes.js';
import { withQuery } from './request.js';

export { sessionPath };

export const iterationPath = (sessionId: string, index: number): string =>
  `${sessionPath(sessionId)}/iterations/${index}`;

export const imagePath = (sessionId: string, index: number, maxSize?: number): string =>
  withQuery(`${iterationPath(sessionId, index)}/image`, { maxSize });

export const comparePath = (
  part: '' | '/visual' | '/image',
  a: IterationRef,
  b: IterationRef,
): string =>
  withQuery(`${sessionPath(a.sessionId)}/compare${part}`, {
    iterationIndex1: a.index,
    iterationIndex2: b.index,
    sessionId2: b.sessionId === a.sessionId ? undefined : b.sessionId,
    images: part ? undefined : 'none',
  });
