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

  /** Copies each iteration's sidecars to the one at the same position in `to.indices`. */
  async copy(
    from: { sessionKey: number; indices: number[] },
    to: { sessionKey: number; indices: number[] },
  ): Promise<void> {
    await this.db.query(
      `INSERT INTO sidecars (session_key, iteration_index, name, bytes)
       SELECT $3, new_index, name, bytes FROM unnest($2::int[], $4::int[]) AS pair (old_index, new_index),
       LATERAL (SELECT * FROM sidecars WHERE session_key = $1 AND iteration_index = old_index OFFSET 0) s`,
      [from.sessionKey, from.indices, to.sessionKey, to.indices],
    );
  }
}
