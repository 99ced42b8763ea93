import { win32 } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.service.js';
import { storableName } from '../../files/file-names.js';
import type { SortingBody, SortingDto, SortingLookupBody } from './sortings.dto.js';

/** Windows' rules also read the paths of other systems. */
const nameOf = (folder: string): string => storableName(win32.basename(folder));

/**
 * How folders were sorted. The rows belong to the sessions that an import filled, so they are
 * undone and deleted with those. Rows are only added, and the newest counts.
 */
@Injectable()
export class SortingsRepository {
  constructor(private readonly db: Database) {}

  /** A folder is known by its path, or by its name together with a picture that came from it. */
  async find({ folder, imageHashes }: SortingLookupBody): Promise<SortingDto | null> {
    const [found] = await this.db.query<{ sorting: SortingDto }[]>(
      `SELECT json_strip_nulls(json_build_object('split', split, 'session', session)) AS sorting
       FROM sortings JOIN sessions ON key = session_key
       WHERE sortings.name = $1 AND id IS NOT NULL AND (folder = $2 OR session_key IN (
         SELECT session_key FROM unnest($3::text[]) hash,
         LATERAL (SELECT session_key FROM iterations WHERE image_hash = hash OFFSET 0) holder
       )) ORDER BY at DESC LIMIT 1`,
      [nameOf(folder), win32.isAbsolute(folder) ? folder : null, imageHashes],
    );
    return found?.sorting ?? null;
  }

  /** Adds only what is news, and gives the keys of the sessions for which something was. */
  async add(
    { folder, split, session }: SortingBody,
    sessions: { key: number }[],
  ): Promise<number[]> {
    const added = await this.db.queryPrepared<{ key: number }>(
      `WITH earlier AS (
         SELECT session_key, at, (split, session) IS NOT DISTINCT FROM ($3::text, $4::text) AS is_same
         FROM sortings JOIN sessions ON key = session_key
         WHERE sortings.name = $2 AND folder = $1 AND id IS NOT NULL
       )
       INSERT INTO sortings SELECT key, clock_timestamp(), $1, $2, $3, $4 FROM unnest($5::int[]) AS key
       WHERE NOT EXISTS (SELECT FROM earlier WHERE session_key = key AND is_same
                         AND at > ALL (SELECT at FROM earlier WHERE NOT is_same))
       RETURNING session_key AS key`,
      [folder, nameOf(folder), split, session, sessions.map(({ key }) => key)],
    );
    return added.map(({ key }) => key);
  }
}
