import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import { COMPARED_CHARACTERS } from './continued-recipe.js';

/** The first iteration of a session that has, or before its erasure had, an image. */
export interface ExistingIteration {
  index: number;
  erased: boolean;
  /** A copy of its picture has come with another rating. */
  wasRerated: boolean;
}

export interface Lookalike {
  contentHash: string;
  imageHash: string;
  fileName: string | null;
  promptHash: string;
  erased: boolean;
}

@Injectable()
export class ImportsRepository {
  constructor(private readonly db: Database) {}

  async findExisting(sessionId: string, hashes: string[]): Promise<Map<string, ExistingIteration>> {
    // The OFFSET keeps the planner on the image index while a growing session has no statistics.
    const rows = await this.db.query<(ExistingIteration & { hash: string })[]>(
      `SELECT DISTINCT ON (hash) hash, i.index, i.erased, i.file_ratings IS NOT NULL AS "wasRerated"
       FROM unnest($2::text[]) hash,
            LATERAL (SELECT session_key, index, erased, file_ratings FROM iterations
                     WHERE image_hash = hash OFFSET 0) i
       WHERE i.session_key = (SELECT key FROM sessions WHERE id = $1)
       ORDER BY hash, i.erased, i.index`,
      [sessionId, hashes],
    );
    return new Map(rows.map(({ hash, ...holder }) => [hash, holder]));
  }

  /** The session's iterations with one of these content hashes, newest first. */
  findLookalikes(sessionId: string, contentHashes: string[]): Promise<Lookalike[]> {
    return this.db.query(
      `SELECT hash AS "contentHash", i.image_hash AS "imageHash", i.source ->> 'fileName' AS "fileName",
              md5(i.prompt) AS "promptHash", i.erased
       FROM unnest($2::text[]) hash,
            LATERAL (SELECT * FROM iterations WHERE content_hash = hash OFFSET 0) i
       WHERE i.session_key = (SELECT key FROM sessions WHERE id = $1) ORDER BY i.index DESC`,
      [sessionId, [...new Set(contentHashes)]],
    );
  }

  /** Newest first, and without edits. Very long settings are not searched for a seed. */
  findRecentRecipes(
    { key, iterationCount }: Session,
    count: number,
  ): Promise<{ index: number; timestamp: Date; prompt: string; seed: string | null }[]> {
    return this.db.queryPrepared(
      `SELECT index, timestamp, left(prompt, ${COMPARED_CHARACTERS}) AS prompt,
              CASE WHEN pg_column_size(parameters) < 4096 THEN parameters ->> 'seed' END AS seed
       FROM iterations WHERE session_key = $1 AND index >= $2 AND NOT erased AND operation <> 'edit'
       ORDER BY index DESC`,
      [key, iterationCount - count],
    );
  }

  findByFileName(
    sessionId: string,
    names: string[],
  ): Promise<{ index: number; path: string | null }[]> {
    return this.db.query(
      `SELECT i.index, i.source ->> 'path' AS path FROM unnest($2::text[]) name,
       LATERAL (SELECT * FROM iterations WHERE source ->> 'fileName' = name OFFSET 0) i
       WHERE i.session_key = (SELECT key FROM sessions WHERE id = $1)`,
      [sessionId, names],
    );
  }

  async findNewestSince(session: Session, index: number): Promise<Date | undefined> {
    const [row] = await this.db.query<{ newest: Date | null }[]>(
      `SELECT max(timestamp) AS newest FROM iterations
       WHERE session_key = $1 AND index >= $2 AND NOT erased`,
      [session.key, index],
    );
    return row?.newest ?? undefined;
  }
}
