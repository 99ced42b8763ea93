import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Images that are in use by work that has not committed. */
@Entity('image_holds')
export class ImageLease {
  @PrimaryColumn('uuid', { primaryKeyConstraintName: 'image_holds_pkey' })
  id!: string;

  /** Null stands for every image. */
  @Column('text', { array: true, nullable: true })
  hashes!: string[] | null;

  @Column('timestamp with time zone', { name: 'expires_at' })
  expiresAt!: Date;
}
