import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Database } from '../../platform/database/database.service.js';
import { ImageKey, RetiredImageKey } from '../entities/image-key.entity.js';

export const defaultKey = (hash: string): string => `${hash.slice(0, 2)}/${hash}`;

/**
 * Where a shared store keeps each image. A delete may reach it long after it was sent, so a key is
 * retired for good before it is deleted, and the image gets another in case it is recorded again.
 */
@Injectable()
export class ImageKeysRepository {
  constructor(private readonly db: Database) {}

  /** The keys of those images that no longer have their default one. */
  async findReplacements(hashes: string[]): Promise<Map<string, string>> {
    const rows = await this.db.manager.findBy(ImageKey, { hash: Any(hashes) });
    return new Map(rows.map(({ hash, key }) => [hash, key]));
  }

  async retire(hashes: string[]): Promise<void> {
    const defaults = hashes.map(defaultKey);
    await this.db.query(
      `WITH given AS (SELECT * FROM unnest($1::text[], $2::text[], $3::text[]) AS g (hash, first, next)),
       retired AS (
         INSERT INTO retired_image_keys
         SELECT coalesce(key, first) FROM given LEFT JOIN image_keys USING (hash)
       )
       INSERT INTO image_keys SELECT hash, next FROM given
       ON CONFLICT (hash) DO UPDATE SET key = excluded.key`,
      [hashes, defaults, defaults.map((key) => `${key}.${randomUUID()}`)],
    );
  }

  /** Retired keys whose objects may still be in the store. */
  async findRetired(limit: number, among?: string[]): Promise<string[]> {
    const where = among && { key: Any(among) };
    const rows = await this.db.manager.find(RetiredImageKey, { where, take: limit });
    return rows.map(({ key }) => key);
  }

  async markDeleted(keys: string[]): Promise<void> {
    await this.db.manager.delete(RetiredImageKey, { key: Any(keys) });
  }
}
