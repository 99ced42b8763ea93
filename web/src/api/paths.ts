import { sessionPath } from '../../../src/common/http/api-path.js';
import { pathOf } from './request.js';

export { sessionPath };

export const iterationPath = (sessionId: string, index: number): string =>
  `${sessionPath(sessionId)}/iterations/${index}`;

export const imagePath = (sessionId: string, index: number, maxSize?: number): string =>
  pathOf(`${iterationPath(sessionId, index)}/image`, { maxSize });

export const comparePath = (
  sessionId: string,
  part: '' | '/visual' | '/image',
  [iterationIndex1, iterationIndex2]: [number, number],
): string =>
  pathOf(`${sessionPath(sessionId)}/compare${part}`, {
    iterationIndex1,
    iterationIndex2,
    images: part ? undefined : 'none',
  });
