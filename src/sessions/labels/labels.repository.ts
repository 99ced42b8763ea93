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

  /** Not an update, so that the move is in the history of both iterations. */
  async put(label: Label): Promise<void> {
    await this.delete({ sessionKey: label.sessionKey, name: label.name });
    await this.db.manager.insert(Label, label);
  }

  async delete(which: Pick<Label, 'sessionKey' | 'name'>): Promise<void> {
    await this.db.manager.delete(Label, which);
  }
}
