import { Entity, PrimaryColumn } from 'typeorm';

/** An image that may have lost its last iteration. The row stays until a sweep has checked. */
@Entity('released_images')
export class ReleasedImage {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'released_images_pkey' })
  hash!: string;
}
