import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { Label } from './entities/label.entity.js';

@Injectable()
export class LabelsRepository {
  constructor(private readonly manager: EntityManager) {}

  list(sessionKey: number): Promise<Label[]> {
    return this.manager.find(Label, { where: { sessionKey }, order: { name: 'ASC' } });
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
