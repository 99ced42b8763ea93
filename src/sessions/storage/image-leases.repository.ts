import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { ImageLease } from '../entities/image-lease.entity.js';

/** How long the lease of a process that has died lasts. */
export const LEASE_SECONDS = 60;

/** By the database's clock, which all replicas share. */
const expiresAt = (): string => `clock_timestamp() + interval '${LEASE_SECONDS} seconds'`;

@Injectable()
export class ImageLeasesRepository {
  constructor(private readonly db: Database) {}

  async insert(id: string, hashes: string[] | null): Promise<void> {
    await this.db.manager.insert(ImageLease, { id, hashes, expiresAt });
  }

  /** False if the lease is gone. */
  async renew(id: string): Promise<boolean> {
    const { affected } = await this.db.manager.update(ImageLease, { id }, { expiresAt });
    return affected === 1;
  }

  async delete(id: string): Promise<void> {
    await this.db.manager.delete(ImageLease, { id });
  }
}
