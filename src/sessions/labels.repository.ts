import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.service.js';
import { Label } from './entities/label.entity.js';

const COLUMNS = 'session_key AS "sessionKey", name, iteration_index AS "iterationIndex"';

@Injectable()
export class LabelsRepository {
  constructor(private readonly db: Database) {}

  list(sessionKey: number): Promise<Label[]> {
    return this.db.queryPrepared(
      `SELECT ${COLUMNS} FROM labels WHERE session_key = $1 ORDER BY name`,
      [sessionKey],
    );
  }

  async find(sessionKey: number, name: string): Promise<Label | undefined> {
    const sql = `SELECT ${COLUMNS} FROM labels WHERE session_key = $1 AND name = $2`;
    return (await this.db.queryPrepared<Label>(sql, [sessionKey, name]))[0];
  }

  async put(label: Label): Promise<void> {
    await this.db.manager.upsert(Label, label, ['sessionKey', 'name']);
  }

  async delete(which: Pick<Label, 'sessionKey' | 'name'>): Promise<void> {
    await this.db.manager.delete(Label, which);
  }
}
