import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Session } from './session.entity.js';

@Entity('labels')
@Index('labels_iteration_idx', ['sessionKey', 'iterationIndex'])
export class Label {
  @PrimaryColumn('integer', { name: 'session_key', primaryKeyConstraintName: 'labels_pkey' })
  @ForeignKey(() => Session, { name: 'labels_session_fkey', onDelete: 'CASCADE' })
  sessionKey!: number;

  @PrimaryColumn('text', { primaryKeyConstraintName: 'labels_pkey' })
  name!: string;

  @Column('integer', { name: 'iteration_index' })
  iterationIndex!: number;
}
