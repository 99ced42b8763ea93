import { Injectable } from '@nestjs/common';
import { ADVISORY_LOCKS } from '../../platform/database/advisory-locks.js';
import { Database } from '../../platform/database/database.service.js';

/** A service that has not reported for this long is taken for dead. */
export const ABSENCE_MS = 8_000;

export interface RunningService {
  id: string;
  /** Its machine and its image store. */
  place: string;
  /** What it last read in its store's roll call. */
  token: string | null;
}

@Injectable()
export class RunningServicesRepository {
  constructor(private readonly db: Database) {}

  /** Adds a service if it is alone or `sharesStore` with another. If not, returns one of the others. */
  add(
    { id, place, token }: RunningService,
    sharesStore: (other: RunningService) => boolean,
  ): Promise<RunningService | undefined> {
    return this.db.transaction(async () => {
      await this.db.query('SELECT pg_advisory_xact_lock($1)', [ADVISORY_LOCKS.imageStore]);
      await this.db.query(
        `DELETE FROM running_services WHERE id = $1 OR seen_at < now() - interval '${ABSENCE_MS} ms'`,
        [id],
      );
      const others = await this.db.query<RunningService[]>('SELECT * FROM running_services');
      if (others.length > 0 && !others.some(sharesStore)) return others[0];
      await this.db.query('INSERT INTO running_services VALUES ($1, $2, $3, now())', [
        id,
        place,
        token,
      ]);
      return undefined;
    });
  }

  /** False if the service was taken for dead. */
  async report(id: string, token: string | null): Promise<boolean> {
    const [, updated] = await this.db.query<[unknown, number]>(
      'UPDATE running_services SET token = $2, seen_at = now() WHERE id = $1',
      [id, token],
    );
    return updated > 0;
  }

  async delete(id: string): Promise<void> {
    await this.db.query('DELETE FROM running_services WHERE id = $1', [id]);
  }
}
