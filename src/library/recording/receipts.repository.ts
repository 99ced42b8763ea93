import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import type { SessionWrite } from '../../sessions/session-writer.service.js';
import { Receipt } from './receipt.entity.js';

@Injectable()
export class ReceiptsRepository {
  constructor(private readonly db: Database) {}

  find({ session }: SessionWrite, idempotencyKey: string): Promise<Receipt | null> {
    return this.db.manager.findOneBy(Receipt, { sessionKey: session.key, idempotencyKey });
  }

  async insert(
    { session, sessionCreated }: SessionWrite,
    receipt: Pick<Receipt, 'idempotencyKey' | 'requestHash' | 'iterationIndex'>,
  ): Promise<void> {
    await this.db.manager.insert(Receipt, { ...receipt, sessionKey: session.key, sessionCreated });
  }
}
