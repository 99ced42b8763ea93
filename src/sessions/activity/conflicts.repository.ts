import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

export interface Conflict {
  actionId: number;
  sessionKey: number;
  /** The later action only made another iteration current. */
  isAboutCurrent: boolean;
}

const IN_SESSION = 'session_key = own.session_key';
const OF_SESSION = `${IN_SESSION} AND index IS NULL`;

/** When a later change concerns the same thing as `own`: which of our changes, and which of theirs. */
const OVERLAPS = [
  // The same field of an iteration, or anything of one that either of them added or erased.
  [
    'changed',
    `${IN_SESSION} AND index = own.index AND (touched && own.touched OR 'erased' = ANY(touched || own.touched))`,
  ],
  // The same label, on whichever iteration.
  [
    "changed WHERE table_name = 'labels'",
    `${IN_SESSION} AND table_name = 'labels' AND touched && own.touched`,
  ],
  // The same field of a session.
  ['changed WHERE index IS NULL', `${OF_SESSION} AND touched && own.touched`],
  // Anything in a session that we made, deleted or brought back.
  ["changed WHERE 'id' = ANY(touched)", IN_SESSION],
  // They deleted a session that we changed.
  ['first_in_session', `${OF_SESSION} AND 'id' = ANY(touched)`],
  // They gave the id of a session that we deleted to another.
  [
    'changed WHERE freed_id IS NOT NULL',
    "session_key = (SELECT key FROM sessions WHERE id = own.freed_id) AND index IS NULL AND 'id' = ANY(touched)",
  ],
];

/**
 * The newest such change that still stands. An action and its undo cancel out, so one stands if
 * its run has an odd number of actions since ours.
 */
const CONFLICTS = OVERLAPS.map(
  ([ours, theirs]) => `
    SELECT latest::float8 AS "actionId", own.session_key AS "sessionKey",
           own.touched <@ '{current_index,rolled_back}' AND own.index IS NULL AND standing.touched && own.touched AS "isAboutCurrent"
    FROM (SELECT * FROM ${ours}) own, LATERAL (
      SELECT latest, touched FROM (
        SELECT step, touched FROM changes WHERE ${theirs} AND seq > own.seq AND step <> ALL($1::bigint[])
        ORDER BY seq DESC OFFSET 0
      ) later, LATERAL (
        SELECT count(*), max(id) AS latest FROM actions
        WHERE run = (SELECT run FROM actions WHERE step = later.step) AND NOT is_continued AND id > own.id
      ) since WHERE count % 2 = 1 LIMIT 1
    ) standing`,
);

@Injectable()
export class ConflictsRepository {
  constructor(private readonly db: Database) {}

  /** The later actions that changed what these steps did, newest first. */
  find(steps: string[], madeSessions: number[]): Promise<Conflict[]> {
    return this.db.query(
      `WITH changed AS MATERIALIZED (
         SELECT session_key, index, table_name, touched, min(seq) AS seq, min(id) AS id,
                min(before ->> 'id') FILTER (WHERE index IS NULL) AS freed_id
         FROM changes JOIN actions USING (step)
         WHERE step = ANY($1::bigint[]) AND (index IS NULL OR session_key <> ALL($2::int[]))
         GROUP BY 1, 2, 3, 4
       ), first_in_session AS (SELECT DISTINCT ON (session_key) * FROM changed ORDER BY session_key, seq)
       ${CONFLICTS.join(' UNION ')} ORDER BY 1 DESC`,
      [steps, madeSessions],
    );
  }
}
