import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import type { SessionWrite } from '../../sessions/session-writer.service.js';
import { Receipt } from './receipt.entity.js';

/** What tells a retry of a recording from another request. */
export type Retry = Pick<Receipt, 'idempotencyKey' | 'requestHash'>;

@Injectable()
export class RecordingRepository {
  constructor(private readonly db: Database) {}

  findReceipt({ session }: SessionWrite, idempotencyKey: string): Promise<Receipt | null> {
    return this.db.manager.findOneBy(Receipt, { sessionKey: session.key, idempotencyKey });
  }

  async insertReceipt(write: SessionWrite, retry: Retry, iterationIndex: number): Promise<void> {
    const made = { sessionKey: write.session.key, sessionCreated: write.sessionCreated };
    await this.db.manager.insert(Receipt, { ...retry, ...made, iterationIndex });
  }

  /** The index of the session's first iteration with this picture. */
  async findHolder({ session }: SessionWrite, imageHash: string): Promise<number | undefined> {
    // OFFSET 0 makes Postgres use the index of images, even when its statistics are stale.
    const [first] = await this.db.queryPrepared<{ index: number }>(
      `SELECT index FROM (SELECT session_key, index, erased FROM iterations WHERE image_hash = $2 OFFSET 0) i
       WHERE session_key = $1 AND NOT erased ORDER BY index LIMIT 1`,
      [session.key, imageHash],
    );
    return first?.index;
  }
}
