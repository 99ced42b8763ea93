import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { ABOUT_CURRENT } from './changes.repository.js';

export interface Conflict {
  actionId: number;
  sessionKey: number;
  /** The later action only made another iteration current. */
  isAboutCurrent: boolean;
}

const IN_SESSION = 'session_key = own.session_key';
const OF_SESSION = `${IN_SESSION} AND index IS NULL`;

/** Each way in which a later change, `theirs`, can concern the same thing as one of `ours`. */
const OVERLAPS = [
  // The same field of an iteration, or anything of one that either of them added or erased.
  {
    ours: 'index IS NOT NULL',
    theirs: `${IN_SESSION} AND index = own.index AND (touched && own.touched OR 'erased' = ANY(touched || own.touched))`,
  },
  // The same label, on whichever iteration.
  {
    ours: "table_name = 'labels'",
    theirs: `${IN_SESSION} AND table_name = 'labels' AND touched && own.touched`,
  },
  // The same field of a session.
  {
    ours: `index IS NULL AND NOT ${ABOUT_CURRENT}`,
    theirs: `${OF_SESSION} AND touched && own.touched`,
  },
  // Which iteration is current. An erasure does not choose one, but only moves off what it erased.
  {
    ours: ABOUT_CURRENT,
    theirs: `${OF_SESSION} AND ${ABOUT_CURRENT}
             AND (SELECT kind <> 'erase' OR depth % 2 = 1 FROM actions WHERE step = changes.step)`,
    isMild: true,
  },
  // Anything in a session that we made, deleted or brought back.
  { ours: "'id' = ANY(touched)", theirs: `${IN_SESSION} AND NOT ${ABOUT_CURRENT}` },
  // They deleted a session that we changed.
  {
    ours: 'seq IN (SELECT min(seq) FROM changed GROUP BY session_key)',
    theirs: `${OF_SESSION} AND 'id' = ANY(touched)`,
  },
  // They gave the id of a session that we deleted to another.
  {
    ours: 'freed_id IS NOT NULL',
    theirs: `session_key = (SELECT key FROM sessions WHERE id = own.freed_id)
             AND index IS NULL AND 'id' = ANY(touched)`,
  },
];

/**
 * The newest such change that still stands. An action and its undo cancel out, so one stands if
 * its run has an odd number of actions since ours.
 */
const CONFLICTS = OVERLAPS.map(
  ({ ours, theirs, isMild = false }) => `
    SELECT latest::float8 AS "actionId", own.session_key AS "sessionKey", ${String(isMild)} AS "isAboutCurrent"
    FROM (SELECT * FROM changed WHERE ${ours}) own, LATERAL (
      SELECT latest FROM (
        SELECT step FROM changes WHERE ${theirs} AND seq > own.seq AND step <> ALL($1::bigint[])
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
         SELECT session_key, index, table_name, touched, max(seq) AS seq, max(id) AS id,
                min(before ->> 'id') FILTER (WHERE index IS NULL) AS freed_id
         FROM changes JOIN actions USING (step)
         WHERE step = ANY($1::bigint[]) AND (index IS NULL OR session_key <> ALL($2::int[]))
         GROUP BY 1, 2, 3, 4
       ) ${CONFLICTS.join(' UNION ')} ORDER BY 1 DESC`,
      [steps, madeSessions],
    );
  }
}
