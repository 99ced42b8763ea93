import { Injectable } from '@nestjs/common';
import { MoreThanOrEqual } from 'typeorm';
import { Database } from '../../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../../platform/namespaces/namespace.js';
import { IterationEntity } from '../../../sessions/entities/iteration.entity.js';
import type { Session } from '../../../sessions/entities/session.entity.js';
import type { LoadedFile } from '../load-files.js';
import { COMPARED_CHARACTERS } from './continued-recipe.js';

export interface KnownPicture {
  /** Absent for a file that is not an iteration yet. */
  index?: number;
  imageHash: string;
  contentHash: string | null;
  fileName: string | null;
  promptHash: string;
  erased: boolean;
  /** It is erased here, and lives on elsewhere. */
  isMoved?: boolean;
  /** A copy of its picture has come with another rating. */
  wasRerated?: boolean;
}

@Injectable()
export class ImportsRepository {
  constructor(private readonly db: Database) {}

  /** The session's iterations, erased or not, with the bytes or the pixels of these files. Newest first. */
  findAlike(sessionId: string, files: LoadedFile[]): Promise<KnownPicture[]> {
    // OFFSET 0 makes Postgres look each hash up in the index, even when its statistics are stale.
    return this.db.query(
      `SELECT DISTINCT index, image_hash AS "imageHash", content_hash AS "contentHash", erased,
              source ->> 'fileName' AS "fileName", md5(prompt) AS "promptHash",
              file_ratings IS NOT NULL AS "wasRerated",
              erased AND EXISTS (SELECT FROM visible_iterations
                                 WHERE origin = alike.origin AND NOT erased OFFSET 0) AS "isMoved"
       FROM (SELECT i.* FROM unnest($2::text[]) hash,
               LATERAL (SELECT * FROM iterations WHERE image_hash = hash OFFSET 0) i
             UNION ALL SELECT i.* FROM unnest($3::text[]) hash,
               LATERAL (SELECT * FROM iterations WHERE content_hash = hash OFFSET 0) i) alike
       WHERE session_key = (SELECT key FROM sessions WHERE id = $1) ORDER BY index DESC`,
      [
        sessionId,
        files.map(({ facts }) => facts.hash),
        [...new Set(files.map(({ key }) => key.contentHash))],
      ],
    );
  }

  /** Those of the images that this namespace or its trash holds. */
  async findHeld(hashes: string[]): Promise<Set<string>> {
    if (hashes.length === 0) return new Set();
    const rows = await this.db.queryPrepared<{ given: string }>(
      `SELECT given FROM unnest((SELECT $1::text[])) AS given
       WHERE EXISTS (SELECT FROM held_images WHERE hash = given OFFSET 0)`,
      [hashes],
    );
    return new Set(rows.map(({ given }) => given));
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
       LATERAL (SELECT * FROM iterations WHERE source ->> 'fileName' = name AND ${IN_NAMESPACE} OFFSET 0) i
       WHERE i.session_key = (SELECT key FROM sessions WHERE id = $1)`,
      [sessionId, names],
    );
  }

  async findNewestSince(session: Session, index: number): Promise<Date | undefined> {
    const newest = await this.db.manager.findOne(IterationEntity, {
      select: { timestamp: true },
      where: { sessionKey: session.key, index: MoreThanOrEqual(index), erased: false },
      order: { timestamp: 'DESC' },
    });
    return newest?.timestamp;
  }
}
