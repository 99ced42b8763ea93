import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

/** Images that may have lost their last iteration, and the lock that guards their removal. */
@Injectable()
export class ReleasedImagesRepository {
  constructor(private readonly db: Database) {}

  async add(hashes: string[]): Promise<void> {
    if (hashes.length === 0) return;
    await this.blockRemoval();
    // Sorted, so that two transactions with the same images cannot deadlock.
    await this.db.query(
      'INSERT INTO released_images SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING',
      [hashes],
    );
  }

  /** Until this transaction ends, no process removes an image. */
  blockRemoval(): Promise<void> {
    return this.db.lock('imageRemoval', { shared: true });
  }

  /** Runs `work` in a transaction during which no process removes an image. */
  withoutRemoval<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.db.transaction(async () => {
      await this.blockRemoval();
      return work();
    });
  }

  /** Whether there is anything to sweep now. It takes no lock, so asking blocks nobody. */
  async canSweep(): Promise<boolean> {
    // An expired lease is deleted rather than ignored, so that its owner finds out.
    const [{ due }] = await this.db.query<[{ due: boolean }]>(
      `WITH expired AS (DELETE FROM image_holds WHERE expires_at < now() RETURNING id)
       SELECT EXISTS (SELECT FROM released_images) AND NOT EXISTS (
         SELECT FROM image_holds WHERE hashes IS NULL AND id NOT IN (SELECT id FROM expired)
       ) AS due`,
    );
    return due;
  }

  /**
   * Takes up to `limit` released images and gives `remove` those that no iteration holds, while no
   * process can record one. Returns how many it took; if `remove` fails, they stay released.
   */
  sweepBatch(limit: number, remove: (hashes: string[]) => Promise<void>): Promise<number> {
    return this.db.transaction(async () => {
      await this.db.lock('imageRemoval');
      if (!(await this.canSweep())) return 0;
      const taken = await this.db.query<{ hash: string; held: boolean }[]>(
        `WITH taken AS (
           DELETE FROM released_images
           WHERE hash IN (SELECT hash FROM released_images LIMIT $1) RETURNING hash
         )
         SELECT hash, EXISTS (SELECT FROM all_held_images h WHERE h.hash = taken.hash OFFSET 0) AS held
         FROM taken`,
        [limit],
      );
      await remove(taken.filter(({ held }) => !held).map(({ hash }) => hash));
      return taken.length;
    });
  }
}
