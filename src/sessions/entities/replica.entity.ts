import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A service that is running on this database. */
@Entity('running_services')
export class Replica {
  @PrimaryColumn('uuid', { primaryKeyConstraintName: 'running_services_pkey' })
  id!: string;

  /** Its machine and its image store. */
  @Column('text')
  place!: string;

  /** The roll call's token, as it last read it in its store. */
  @Column('text', { nullable: true })
  token!: string | null;

  @Column('timestamp with time zone', { name: 'seen_at' })
  seenAt!: Date;
}
