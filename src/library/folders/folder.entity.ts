import { Column, Entity, PrimaryGeneratedColumn, Unique } from 'typeorm';
import { NAMESPACE_COLUMN } from '../../platform/namespaces/namespace.js';
import type { Split } from '../importing/plan/splits.js';

/** A folder that `serve` keeps watching. */
@Entity('folders')
@Unique('folders_path_key', ['path', 'namespace'])
export class Folder {
  @PrimaryGeneratedColumn('identity', {
    generatedIdentity: 'ALWAYS',
    primaryKeyConstraintName: 'folders_pkey',
  })
  id!: number;

  @Column('text', NAMESPACE_COLUMN)
  namespace?: string;

  @Column('text')
  path!: string;

  @Column('text', { nullable: true })
  split!: Split | null;

  @Column('text', { nullable: true })
  session!: string | null;

  /** The machine's own user added it, so links in it are followed wherever they lead. */
  @Column('boolean', { name: 'is_trusted' })
  isTrusted!: boolean;
}
