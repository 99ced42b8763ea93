import { Injectable } from '@nestjs/common';
import { groupBy } from '../../../platform/collections/group-by.js';
import { Database } from '../../../platform/database/database.service.js';
import { IN_NAMESPACE } from '../../../platform/namespaces/namespace.js';
import { IterationEntity } from '../../../sessions/entities/iteration.entity.js';
import { type ImageOccurrenceDto, MAX_HOLDERS } from './image-lookup.dto.js';
import type { PictureKey } from './picture-key.js';

interface UnhashedRow {
  sessionKey: number;
  index: number;
  imageHash: string;
}

@Injectable()
export class ImageLookupRepository {
  constructor(private readonly db: Database) {}

  /** Where each of these hashes occurs, leaving out those that do not. */
  async findOccurrences(
    column: 'image_hash' | 'content_hash',
    hashes: string[],
  ): Promise<Map<string, ImageOccurrenceDto[]>> {
    if (hashes.length === 0) return new Map();
    // OFFSET 0 makes Postgres look each hash up in the index, even when its statistics are stale.
    const rows = await this.db.query<(ImageOccurrenceDto & { hash: string })[]>(
      `SELECT hash, holder.id AS "sessionId", holder.index, holder.erased
       FROM unnest($1::text[]) hash,
            LATERAL (
              SELECT * FROM (
                SELECT DISTINCT ON (session_key) session_key, index, erased,
                       (SELECT id FROM sessions WHERE key = session_key) AS id
                FROM (SELECT session_key, index, erased FROM iterations
                      WHERE ${column} = hash OFFSET 0) i
                ORDER BY session_key, erased, index) firsts
              WHERE id IS NOT NULL ORDER BY erased, session_key DESC LIMIT $2) holder
       ORDER BY hash, holder.erased, holder.session_key DESC`,
      [[...new Set(hashes)], MAX_HOLDERS],
    );
    return groupBy(rows, ({ hash }) => hash);
  }

  /** The iterations without a content hash that have the name or the prompt of one of these. */
  findUnhashed(keys: PictureKey[]): Promise<UnhashedRow[]> {
    const select = `SELECT session_key AS "sessionKey", index, image_hash AS "imageHash"
                    FROM iterations WHERE content_hash IS NULL AND image_hash IS NOT NULL`;
    return this.db.query(
      `SELECT i.* FROM unnest($1::text[]) name,
         LATERAL (${select} AND source ->> 'fileName' = name AND ${IN_NAMESPACE} OFFSET 0) i
       UNION SELECT i.* FROM unnest($2::text[]) hash,
         LATERAL (${select} AND prompt <> '' AND md5(prompt) = hash OFFSET 0) i`,
      [
        keys.map(({ fileName }) => fileName),
        [...new Set(keys.map(({ promptHash }) => promptHash))],
      ],
    );
  }

  /** One row at a time, so that it cannot deadlock with a write to a session. */
  async setContentHash({ sessionKey, index }: UnhashedRow, contentHash: string): Promise<void> {
    await this.db.manager.update(IterationEntity, { sessionKey, index }, { contentHash });
  }
}
