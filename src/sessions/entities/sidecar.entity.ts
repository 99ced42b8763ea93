import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Session } from './session.entity.js';

const KEY = { primaryKeyConstraintName: 'sidecars_pkey' };

@Entity('sidecars')
export class SidecarEntity {
  @PrimaryColumn('integer', { name: 'session_key', ...KEY })
  @ForeignKey(() => Session, { name: 'sidecars_session_fkey', onDelete: 'CASCADE' })
  sessionKey!: number;

  @PrimaryColumn('integer', { name: 'iteration_index', ...KEY })
  iterationIndex!: number;

  @PrimaryColumn('text', KEY)
  name!: string;

  @Column('bytea')
  bytes!: Buffer;
}
