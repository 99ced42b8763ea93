import { Injectable } from '@nestjs/common';
import { Any, MoreThanOrEqual } from 'typeorm';
import { Database } from '../platform/database/database.service.js';
import { ThumbnailEntity } from './entities/thumbnail.entity.js';
import { type Thumbnail, THUMBNAIL_VERSION } from './thumbnail.js';

const SIGNATURES_PER_QUERY = 2000;

export interface StoredSignature {
  serial: number;
  hash: string;
  signature: Buffer;
}

/** Each picture's thumbnail and signature. Both are derived, and can be made again at any time. */
@Injectable()
export class ThumbnailsRepository {
  constructor(private readonly db: Database) {}

  async findPicture(hash: string): Promise<Buffer | undefined> {
    return (await this.db.manager.findOneBy(ThumbnailEntity, { hash }))?.picture ?? undefined;
  }

  /** The stored thumbnail of an iteration that is not erased, with the hash of its original. */
  async findOfIteration(
    sessionId: string,
    index: number,
  ): Promise<{ hash: string; picture: Buffer } | undefined> {
    if (!Number.isSafeInteger(index)) return undefined;
    const [row] = await this.db.queryPrepared<{ hash: string; picture: Buffer }>(
      `SELECT hash, picture FROM thumbnails WHERE picture IS NOT NULL AND hash = (
         SELECT image_hash FROM iterations WHERE index = $2::bigint AND NOT erased
           AND session_key = (SELECT key FROM sessions WHERE id = $1))`,
      [sessionId, index],
    );
    return row;
  }

  /** Some of those that were stored after `serial`, in order. */
  signaturesAfter(serial: number): Promise<StoredSignature[]> {
    return this.db.queryPrepared(
      `SELECT serial, hash, signature FROM thumbnails
       WHERE serial > $1 AND version = ${THUMBNAIL_VERSION} AND signature IS NOT NULL
       ORDER BY serial LIMIT ${SIGNATURES_PER_QUERY}`,
      [serial],
    );
  }

  /** Those of the hashes that have no thumbnail of today's version. */
  async findMissing(hashes: string[]): Promise<string[]> {
    const made = await this.db.manager.find(ThumbnailEntity, {
      select: { hash: true },
      where: { hash: Any(hashes), version: MoreThanOrEqual(THUMBNAIL_VERSION) },
    });
    const madeHashes = new Set(made.map(({ hash }) => hash));
    return hashes.filter((hash) => !madeHashes.has(hash));
  }

  /**
   * Passes over a picture that was erased meanwhile. One that cannot be decoded is stored without
   * a thumbnail, so that it is not tried again.
   */
  put(made: ({ hash: string } & Partial<Thumbnail>)[]): Promise<void> {
    return this.db.transaction(async () => {
      await this.db.lock('imageRemoval', { shared: true });
      // One writer at a time, so that serials commit in order and `signaturesAfter` misses none.
      await this.db.lock('thumbnails');
      for (const { hash, signature, picture } of made) {
        await this.db.queryPrepared(
          `INSERT INTO thumbnails (hash, version, signature, picture)
           SELECT $1, ${THUMBNAIL_VERSION}, $2, $3
           WHERE EXISTS (SELECT FROM all_iterations WHERE image_hash = $1 AND NOT erased)
           ON CONFLICT (hash) DO UPDATE SET serial = DEFAULT, version = excluded.version,
             signature = excluded.signature, picture = excluded.picture`,
          [hash, signature, picture],
        );
      }
    });
  }

  async delete(hashes: string[]): Promise<void> {
    await this.db.manager.delete(ThumbnailEntity, { hash: Any(hashes) });
  }
}
