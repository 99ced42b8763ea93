import { Injectable } from '@nestjs/common';
import type { Sidecar } from '../../generators/read-generation.js';
import { Database } from '../../platform/database/database.service.js';
import { SidecarEntity } from '../entities/sidecar.entity.js';

/** The text files that came with a picture, byte for byte. */
@Injectable()
export class SidecarsRepository {
  constructor(private readonly db: Database) {}

  /** In the order of their names' bytes, which is the same on every database. */
  async find(sessionKey: number, iterationIndex: number): Promise<Sidecar[]> {
    const rows = await this.db.manager
      .createQueryBuilder(SidecarEntity, 'sidecar')
      .where({ sessionKey, iterationIndex })
      .orderBy('sidecar.name COLLATE "C"')
      .getMany();
    return rows.map(({ name, bytes }) => ({ name, bytes }));
  }

  /** A sidecar replaces the iteration's one of the same name. */
  async put(sessionKey: number, sidecars: (Sidecar & { iterationIndex: number })[]): Promise<void> {
    if (sidecars.length === 0) return;
    const rows = sidecars.map((sidecar) => ({ ...sidecar, sessionKey }));
    await this.db.manager.upsert(SidecarEntity, rows, ['sessionKey', 'iterationIndex', 'name']);
  }
}
