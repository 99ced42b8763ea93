import { sessionPath } from '../api/paths.js';

export const MIN_MANY = 2;
export const MAX_MANY = 16;

const PLACE = /^(?:(.+):)?(\d+)$/;

/** `1,4,castle:3` names two iterations of this session and one of another. */
export const placesOf = (many: string): string[] => [
  ...new Set(many.split(',').flatMap((place) => place.trim() || [])),
];

export function placesFault(places: string[]): string | undefined {
  const stray = places.find((place) => !PLACE.test(place));
  if (stray) return `“${stray}” is no iteration's index.`;
  if (places.length >= MIN_MANY && places.length <= MAX_MANY) return undefined;
  return `Choose ${MIN_MANY} to ${MAX_MANY} iterations to compare at once, not ${places.length}.`;
}

export function manyPath(
  sessionId: string,
  places: string[],
  part: '' | '/image' | '/html',
): string {
  const references = places.map((place) => {
    const [, session, index = ''] = PLACE.exec(place) ?? [];
    return ['reference', session ? `session:${session} ${index}` : index];
  });
  return `${sessionPath(sessionId)}/compare/many${part}?${new URLSearchParams(references).toString()}`;
}
