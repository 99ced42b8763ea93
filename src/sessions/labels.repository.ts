import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import { Label } from './entities/label.entity.js';

@Injectable()
export class LabelsRepository {
  constructor(private readonly db: Database) {}

  list(sessionKey: number): Promise<Label[]> {
    return this.db.queryPrepared(
      `SELECT session_key AS "sessionKey", name, iteration_index AS "iterationIndex"
       FROM labels WHERE session_key = $1 ORDER BY name`,
      [sessionKey],
    );
  }

  find(sessionKey: number, name: string): Promise<Label | null> {
    return this.db.manager.findOneBy(Label, { sessionKey, name });
  }

  async put(label: Label): Promise<void> {
    await this.db.manager.upsert(Label, label, ['sessionKey', 'name']);
  }

  async delete(which: Pick<Label, 'sessionKey' | 'name'>): Promise<void> {
    await this.db.manager.delete(Label, which);
  }
}
