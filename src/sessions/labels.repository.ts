import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { queryPrepared } from '../database/query-prepared.js';
import { Label } from './entities/label.entity.js';

@Injectable()
export class LabelsRepository {
  constructor(private readonly manager: EntityManager) {}

  list(sessionKey: number): Promise<Label[]> {
    return queryPrepared(
      this.manager,
      `SELECT session_key AS "sessionKey", name, iteration_index AS "iterationIndex"
       FROM labels WHERE session_key = $1 ORDER BY name`,
      [sessionKey],
    );
  }

  find(sessionKey: number, name: string, manager = this.manager): Promise<Label | null> {
    return manager.findOneBy(Label, { sessionKey, name });
  }

  async put(label: Label, manager: EntityManager): Promise<void> {
    await manager.upsert(Label, label, ['sessionKey', 'name']);
  }

  async delete(
    which: { sessionKey: number } & ({ name: string } | { iterationIndex: number }),
    manager: EntityManager,
  ): Promise<void> {
    await manager.delete(Label, which);
  }
}
