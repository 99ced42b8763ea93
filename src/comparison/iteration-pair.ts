import type { Iteration } from '../sessions/iterations/iteration.js';

/** An iteration that names its session, since a comparison can span several. */
export interface SessionIteration extends Iteration {
  sessionId: string;
}

/** Every difference runs from the first to the second. */
export type IterationPair = readonly [SessionIteration, SessionIteration];
