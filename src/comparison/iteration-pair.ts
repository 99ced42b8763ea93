import type { ImageFacts } from '../images/image.js';
import type { Session } from '../sessions/entities/session.entity.js';
import type { Iteration } from '../sessions/iteration.js';
import { imageMissing } from '../sessions/session-errors.js';

/** Two iterations. Every difference runs from the first to the second. */
export interface IterationPair {
  session: Pick<Session, 'id'>;
  /** The second's session: the same object, unless it is another session. */
  session2: Pick<Session, 'id'>;
  first: Iteration;
  second: Iteration;
}

export type ImagePair = readonly [ImageFacts, ImageFacts];

/** Fails if either iteration has no image. */
export function imagesOf({ session, session2, first, second }: IterationPair): ImagePair {
  if (!first.image) throw imageMissing(session, first.index);
  if (!second.image) throw imageMissing(session2, second.index);
  return [first.image, second.image];
}
