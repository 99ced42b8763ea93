import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';
import type { ImageOccurrenceDto } from './image-lookup.dto.js';
import { MAX_HOLDERS } from './lookup-limits.js';

type OccurrenceRow = ImageOccurrenceDto & { imageHash: string };

@Injectable()
export class ImageLookupRepository {
  constructor(private readonly db: Database) {}

  findOccurrences(hashes: string[]): Promise<OccurrenceRow[]> {
    // The OFFSET keeps the planner on the image index while a growing session has no statistics.
    return this.db.query<OccurrenceRow[]>(
      `SELECT hash AS "imageHash", holder.id AS "sessionId", holder.index, holder.erased
       FROM unnest($1::text[]) hash,
            LATERAL (
              SELECT * FROM (
                SELECT DISTINCT ON (session_key) session_key, index, erased,
                       (SELECT id FROM sessions WHERE key = session_key) AS id
                FROM (SELECT session_key, index, erased FROM iterations
                      WHERE image_hash = hash OFFSET 0) i
                ORDER BY session_key, erased, index) firsts
              WHERE id IS NOT NULL ORDER BY erased, session_key DESC LIMIT $2) holder
       ORDER BY hash, holder.erased, holder.session_key DESC`,
      [hashes, MAX_HOLDERS],
    );
  }
}
