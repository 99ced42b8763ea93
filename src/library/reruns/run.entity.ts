import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Session } from '../../sessions/entities/session.entity.js';

export const RUN_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];
export const UNDER_WAY: readonly RunStatus[] = ['queued', 'running'];

/** One job of a rerun. It holds no prompt, so erasing an iteration leaves none behind. */
@Entity('runs')
@Index('runs_status_idx', ['status'])
export class Run {
  @PrimaryColumn('uuid', { name: 'rerun_id', primaryKeyConstraintName: 'runs_pkey' })
  rerunId!: string;

  @PrimaryColumn('integer', { primaryKeyConstraintName: 'runs_pkey' })
  position!: number;

  @Column('integer', { name: 'session_key' })
  @ForeignKey(() => Session, { name: 'runs_session_fkey', onDelete: 'CASCADE' })
  sessionKey!: number;

  @Column('text', { name: 'session_id' })
  sessionId!: string;

  @Column('integer', { name: 'parent_index' })
  parentIndex!: number;

  /** Tells a retry of the request from a new one. */
  @Column('text', { name: 'request_hash' })
  requestHash!: string;

  /** The MCP connection that asked for it, and so may undo it. */
  @Column('text', { nullable: true })
  connection!: string | null;

  /** ComfyUI's `prompt_id`. */
  @Column('text', { name: 'job_id' })
  jobId!: string;

  /** The ids of the nodes whose pictures are the results. */
  @Column('text', { array: true })
  savers!: string[];

  @Column('text', { array: true })
  warnings!: string[];

  @Column('text', { default: 'queued' })
  status!: RunStatus;

  @Column('text', { nullable: true })
  error!: string | null;

  @Column('integer', { array: true, default: '{}' })
  indices!: number[];

  @Column('text', { name: 'image_hashes', array: true, default: '{}' })
  imageHashes!: string[];
}
