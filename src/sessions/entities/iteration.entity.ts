import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Operation, ParentBy } from '../../generators/provenance.js';
import type { ImageFacts } from '../../images/image.js';
import type { FileRating, IterationSource, StoredInput } from '../iterations/iteration.js';
import { Session } from './session.entity.js';

@Entity('iterations')
@Index('iterations_image_idx', ['imageHash', 'sessionKey'])
@Index('iterations_file_name_idx', { synchronize: false })
@Index('iterations_content_idx', { synchronize: false })
@Index('iterations_unhashed_idx', { synchronize: false })
@Index('iterations_branch_idx', { synchronize: false })
@Index('iterations_origin_idx', { synchronize: false })
@Index('iterations_heirs_idx', { synchronize: false })
@Index('iterations_judged_idx', { synchronize: false })
@Index('iterations_noted_idx', { synchronize: false })
export class IterationEntity {
  @PrimaryColumn('integer', { name: 'session_key', primaryKeyConstraintName: 'iterations_pkey' })
  @ForeignKey(() => Session, { name: 'iterations_session_fkey', onDelete: 'CASCADE' })
  sessionKey!: number;

  @PrimaryColumn('integer', { primaryKeyConstraintName: 'iterations_pkey' })
  index!: number;

  @Column('text')
  prompt!: string;

  @Column('integer')
  width!: number;

  @Column('integer')
  height!: number;

  /** `json` rather than `jsonb`, which would reorder the keys. */
  @Column('json')
  parameters!: object;

  @Column('timestamp with time zone', { precision: 3 })
  timestamp!: Date;

  @Column('integer', { name: 'parent_index', nullable: true })
  parentIndex!: number | null;

  @Column('json', { nullable: true })
  source!: IterationSource | null;

  /** Outlasts an erasure, so that importing the same file does not bring the iteration back. */
  @Column('text', { name: 'image_hash', nullable: true })
  imageHash!: string | null;

  /** Outlasts an erasure too. Where it is null, an import works it out when it needs it. */
  @Column('text', { name: 'content_hash', nullable: true })
  contentHash!: string | null;

  /**
   * Set once it is erased or moved, to its first session's key and its index there. The rows that
   * it leaves behind keep this, and so can say where it is now.
   */
  @Column('text', { nullable: true })
  origin!: string | null;

  @Column('json', { name: 'file_ratings', nullable: true })
  fileRatings!: FileRating[] | null;

  @Column('json', { nullable: true })
  image!: ImageFacts | null;

  @Column('boolean')
  erased!: boolean;

  @Column('text', { default: 'generate' })
  operation!: Operation;

  @Column('text', { name: 'revised_prompt', nullable: true })
  revisedPrompt!: string | null;

  /** Null rather than empty, so that most reads skip the lookup of links. */
  @Column('json', { nullable: true })
  inputs!: StoredInput[] | null;

  @Column('text', { name: 'parent_by', default: 'order' })
  parentBy!: ParentBy;

  @Column('smallint', { default: 0 })
  rating!: number;

  @Column('text', { nullable: true })
  note!: string | null;

  @Column('json', { nullable: true })
  metadata!: object | null;

  @Column('text', { array: true, nullable: true })
  given!: string[] | null;
}
