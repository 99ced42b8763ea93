import { Column, Entity, PrimaryColumn, Unique } from 'typeorm';

@Entity('thumbnails')
@Unique('thumbnails_serial_key', ['serial'])
export class ThumbnailEntity {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'thumbnails_pkey' })
  hash!: string;

  /** Rises with each thumbnail that is stored, so that a reader can ask for the new ones. */
  @Column({ type: 'integer', generated: 'identity', generatedIdentity: 'ALWAYS' })
  serial!: number;

  @Column('smallint')
  version!: number;

  /** This and the picture are null for an image that cannot be decoded. */
  @Column('bytea', { nullable: true })
  signature!: Buffer | null;

  @Column('bytea', { nullable: true })
  picture!: Buffer | null;
}
