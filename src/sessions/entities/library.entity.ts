import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The one row that describes this database as a whole. */
@Entity('library')
export class Library {
  /** The image store holds the same id, which is how the two are known to belong together. */
  @PrimaryColumn('uuid', { primaryKeyConstraintName: 'library_pkey' })
  id!: string;

  /** True until the first start has run to its end. */
  @Column('boolean', { name: 'is_new' })
  isNew!: boolean;

  /** Where the images were at the last start. */
  @Column('text', { name: 'store_location', nullable: true })
  storeLocation!: string | null;
}
