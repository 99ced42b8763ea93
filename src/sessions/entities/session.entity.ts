import { Column, Entity, Index, PrimaryGeneratedColumn, Unique } from 'typeorm';
import { NAMESPACE_COLUMN } from '../../platform/namespaces/namespace.js';

@Entity('sessions')
@Unique('sessions_id_key', ['id', 'namespace'])
@Index('sessions_recency_idx', { synchronize: false })
export class Session {
  /** Never used twice, unlike `id`, so everything that belongs to a session refers to this. */
  @PrimaryGeneratedColumn('identity', {
    generatedIdentity: 'ALWAYS',
    primaryKeyConstraintName: 'sessions_pkey',
  })
  key!: number;

  /** Null in the table for a hidden session, which no read returns. */
  @Column('text', { nullable: true })
  id!: string;

  @Column('text', NAMESPACE_COLUMN)
  namespace?: string;

  /** A hidden session that a restore is filling. */
  @Column('boolean', { name: 'is_staged', default: false, select: false })
  isStaged?: boolean;

  @Column('text')
  name!: string;

  @Column('json', { nullable: true })
  metadata!: object | null;

  /** Erased iterations count too, so this is also the next index. */
  @Column('integer', { name: 'iteration_count' })
  iterationCount!: number;

  @Column('integer', { name: 'erased_count', default: 0 })
  erasedCount!: number;

  @Column('integer', { name: 'current_index', nullable: true })
  currentIndex!: number | null;

  /** Whether a rollback chose the current iteration. Null if a release before 0.3 did not note it. */
  @Column('boolean', { name: 'rolled_back', nullable: true })
  rolledBack!: boolean | null;

  @Column('timestamp with time zone', { name: 'created_at', precision: 3 })
  createdAt!: Date;

  @Column('timestamp with time zone', { name: 'updated_at', precision: 3 })
  updatedAt!: Date;
}

/** Which iteration is current, and why. */
export type Current = Pick<Session, 'currentIndex' | 'rolledBack'>;
