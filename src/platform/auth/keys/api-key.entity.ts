import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** A revoked key keeps its row, so that revoking the last key does not open the port to everyone. */
@Entity('api_keys')
@Index('api_keys_namespace_idx', ['namespace'])
export class ApiKey {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'api_keys_pkey' })
  id!: string;

  @Column('text')
  name!: string;

  @Column('text')
  hash!: string;

  @Column('boolean', { name: 'read_only' })
  readOnly!: boolean;

  /** If set, the only namespace that this key may use. */
  @Column({ type: 'text', nullable: true, collation: 'C' })
  namespace!: string | null;

  @Column('timestamp with time zone', { name: 'created_at', precision: 3 })
  createdAt!: Date;

  @Column('timestamp with time zone', { name: 'revoked_at', precision: 3, nullable: true })
  revokedAt!: Date | null;
}
