import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { Database } from '../../platform/database/database.service.js';
import { Replica } from '../entities/replica.entity.js';

/** A replica that has not reported for this long is taken for dead. */
export const ABSENCE_MS = 8_000;
const LONG_AGO = Raw((time) => `${time} < now() - interval '${ABSENCE_MS} ms'`);
/** By the database's clock, which all replicas share. */
const seenAt = (): string => 'now()';

@Injectable()
export class ReplicasRepository {
  constructor(private readonly db: Database) {}

  /** Adds a replica if it is alone or `sharesStore` with another. If not, returns one of the others. */
  add(
    { id, place }: Pick<Replica, 'id' | 'place'>,
    sharesStore: (other: Replica) => boolean,
  ): Promise<Replica | undefined> {
    return this.db.transaction(async () => {
      await this.db.lock('imageStore');
      await this.db.manager.delete(Replica, [{ id }, { seenAt: LONG_AGO }]);
      const others = await this.db.manager.find(Replica);
      if (others.length > 0 && !others.some(sharesStore)) return others[0];
      await this.db.manager.insert(Replica, { id, place, seenAt });
      return undefined;
    });
  }

  /** False if the replica was taken for dead. */
  async report(id: string, token: string | null): Promise<boolean> {
    const { affected } = await this.db.manager.update(Replica, { id }, { token, seenAt });
    return affected === 1;
  }

  async delete(id: string): Promise<void> {
    await this.db.manager.delete(Replica, { id });
  }
}
