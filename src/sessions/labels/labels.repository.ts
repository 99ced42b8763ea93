import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { Label } from '../entities/label.entity.js';

@Injectable()
export class LabelsRepository {
  constructor(private readonly db: Database) {}

  list(sessionKey: number): Promise<Label[]> {
    return this.db.manager.find(Label, { where: { sessionKey }, order: { name: 'ASC' } });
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
