import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A revoked key keeps its row, so that revoking the last key does not open the port to everyone. */
@Entity('api_keys')
export class ApiKey {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'api_keys_pkey' })
  id!: string;

  @Column('text')
  name!: string;

  @Column('text')
  hash!: string;

  @Column('boolean', { name: 'read_only' })
  readOnly!: boolean;

  @Column('timestamp with time zone', { name: 'created_at', precision: 3 })
  createdAt!: Date;

  @Column('timestamp with time zone', { name: 'revoked_at', precision: 3, nullable: true })
  revokedAt!: Date | null;
}
