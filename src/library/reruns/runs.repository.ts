import { Injectable } from '@nestjs/common';
import { ArrayOverlap, type FindOptionsWhere, In } from 'typeorm';
import { Database } from '../../platform/database/database.service.js';
import { Run, UNDER_WAY } from './run.entity.js';

type Outcome = Pick<Run, 'status' | 'error' | 'indices' | 'imageHashes'>;

@Injectable()
export class RunsRepository {
  constructor(private readonly db: Database) {}

  async insert(runs: Omit<Run, keyof Outcome>[]): Promise<void> {
    await this.db.manager.insert(Run, runs);
  }

  find(where: FindOptionsWhere<Run>): Promise<Run[]> {
    return this.db.manager.find(Run, { where, order: { rerunId: 'ASC', position: 'ASC' } });
  }

  findUnderWay(): Promise<Run[]> {
    return this.find({ status: In(UNDER_WAY) });
  }

  async findBusyNamespaces(): Promise<string[]> {
    const sql = 'SELECT DISTINCT namespace FROM all_runs WHERE status = ANY($1::text[])';
    const rows = await this.db.queryPrepared<{ namespace: string }>(sql, [UNDER_WAY]);
    return rows.map(({ namespace }) => namespace);
  }

  findByResults(imageHashes: string[]): Promise<Run[]> {
    return this.find({ imageHashes: ArrayOverlap(imageHashes) });
  }

  /** A run that has ended stays as it is, whichever replica or request comes second. */
  async update({ rerunId, position }: Run, outcome: Partial<Outcome>): Promise<void> {
    await this.db.manager.update(Run, { rerunId, position, status: In(UNDER_WAY) }, outcome);
  }
}
