import type { Session } from './entities/session.entity.js';

/** A transaction in which one session is locked against every other writer. */
export interface SessionWrite {
  session: Session;
  sessionCreated: boolean;
  /** Clean-up to run once the write has committed. Its failure does not fail the write. */
  afterCommit: (() => Promise<void>)[];
}
