import type { Iteration } from '../sessions/iterations/iteration.js';

/** An iteration that names its session, since a comparison can span several. */
export interface SessionIteration extends Iteration {
  sessionId: string;
  /** Its parent, if that was read along with it. */
  parent?: Iteration;
}

/** Every difference runs from the first to the second. */
export type IterationPair = readonly [SessionIteration, SessionIteration];
