import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

/** How long the lease of a process that has died lasts. */
export const LEASE_SECONDS = 60;

const EXPIRY = `clock_timestamp() + interval '${LEASE_SECONDS} seconds'`;

/** The table keeps its first name, `image_holds`. */
@Injectable()
export class ImageLeasesRepository {
  constructor(private readonly db: Database) {}

  /** `null` leases every image. */
  async insert(id: string, hashes: string[] | null): Promise<void> {
    await this.db.query(`INSERT INTO image_holds VALUES ($1, $2, ${EXPIRY})`, [id, hashes]);
  }

  /** False if the lease is gone. */
  async renew(id: string): Promise<boolean> {
    const [, renewed] = await this.db.query<[unknown, number]>(
      `UPDATE image_holds SET expires_at = ${EXPIRY} WHERE id = $1`,
      [id],
    );
    return renewed > 0;
  }

  async delete(id: string): Promise<void> {
    await this.db.query('DELETE FROM image_holds WHERE id = $1', [id]);
  }
}
