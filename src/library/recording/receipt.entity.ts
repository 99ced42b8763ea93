import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Session } from '../../sessions/entities/session.entity.js';

/** What a recording with an idempotency key did, so that a retry can be told the same. */
@Entity('receipts')
export class Receipt {
  @PrimaryColumn('integer', { name: 'session_key', primaryKeyConstraintName: 'receipts_pkey' })
  @ForeignKey(() => Session, { name: 'receipts_session_fkey', onDelete: 'CASCADE' })
  sessionKey!: number;

  @PrimaryColumn('text', { name: 'idempotency_key', primaryKeyConstraintName: 'receipts_pkey' })
  idempotencyKey!: string;

  @Column('text', { name: 'request_hash' })
  requestHash!: string;

  @Column('integer', { name: 'iteration_index' })
  iterationIndex!: number;

  @Column('boolean', { name: 'session_created' })
  sessionCreated!: boolean;
}
