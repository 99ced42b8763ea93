import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import type { ImageHolderDto } from './verification.dto.js';

const BATCH = 500;
const MAX_HOLDERS = 10;
const HELD = 'EXISTS (SELECT FROM all_held_images h WHERE h.hash = given.hash OFFSET 0)';

interface ImageUse {
  hash: string;
  /** An iteration or the trash holds it, in any namespace. */
  held: boolean;
  /** Some process is recording, exporting or restoring it. */
  leased: boolean;
  /** It is waiting to be swept, or its key is retired and its file is about to be deleted. */
  released: boolean;
}

@Injectable()
export class ImageUseRepository {
  constructor(private readonly db: Database) {}

  /** The hashes that this namespace holds, in batches. */
  async *held(): AsyncIterable<string[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { hash: string }[] = await this.db.query(
        `SELECT DISTINCT hash FROM held_images WHERE hash > $1 ORDER BY 1 LIMIT ${BATCH}`,
        [after],
      );
      yield rows.map(({ hash }) => hash);
      after = rows.at(-1)?.hash;
    }
  }

  /** One statement, so an image that is being recorded shows as leased or as held, never as neither. */
  async findUses(hashes: string[]): Promise<Map<string, ImageUse>> {
    const uses = await this.db.query<ImageUse[]>(
      `SELECT hash, ${HELD} AS held,
              EXISTS (SELECT FROM image_holds WHERE expires_at > now()
                      AND (hashes IS NULL OR given.hash = ANY(hashes))) AS leased,
              EXISTS (SELECT FROM released_images r WHERE r.hash = given.hash)
                OR hash IN (SELECT substr(key, 4, 64) FROM retired_image_keys) AS released
       FROM unnest($1::text[]) AS given (hash)`,
      [hashes],
    );
    return new Map(uses.map((use) => [use.hash, use]));
  }

  findHolders(hash: string): Promise<ImageHolderDto[]> {
    return this.db.query(
      `SELECT DISTINCT s.id AS "sessionId", i.index FROM held_images i JOIN sessions s ON s.key = i.session_key
       WHERE i.hash = $1 AND s.id IS NOT NULL AND i.index IS NOT NULL
       ORDER BY s.id, i.index LIMIT ${MAX_HOLDERS}`,
      [hash],
    );
  }
}
