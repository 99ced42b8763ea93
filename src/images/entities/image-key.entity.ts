import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The key of an image whose default key has been retired. */
@Entity('image_keys')
export class ImageKey {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'image_keys_pkey' })
  hash!: string;

  @Column('text')
  key!: string;
}

/** A key that is never used again. The row stays until its object is deleted from the store. */
@Entity('retired_image_keys')
export class RetiredImageKey {
  @PrimaryColumn('text', { primaryKeyConstraintName: 'retired_image_keys_pkey' })
  key!: string;
}
