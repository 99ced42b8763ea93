import { Injectable } from '@nestjs/common';
import type { SessionWrite } from '../sessions/session-writer.service.js';
import { Receipt } from './receipt.entity.js';

@Injectable()
export class ReceiptsRepository {
  find({ session, manager }: SessionWrite, idempotencyKey: string): Promise<Receipt | null> {
    return manager.findOneBy(Receipt, { sessionKey: session.key, idempotencyKey });
  }

  async insert(
    { session, manager, sessionCreated }: SessionWrite,
    receipt: Pick<Receipt, 'idempotencyKey' | 'requestHash' | 'iterationIndex'>,
  ): Promise<void> {
    await manager.insert(Receipt, { ...receipt, sessionKey: session.key, sessionCreated });
  }
}
