import { Injectable } from '@nestjs/common';
import { EntityManager, IsNull, Not } from 'typeorm';
import { ApiKey } from './api-key.entity.js';

@Injectable()
export class KeysRepository {
  constructor(private readonly manager: EntityManager) {}

  list(): Promise<ApiKey[]> {
    return this.manager.find(ApiKey, { order: { createdAt: 'ASC', id: 'ASC' } });
  }

  async insert(key: ApiKey): Promise<void> {
    await this.manager.insert(ApiKey, key);
  }

  async revoke(id: string): Promise<ApiKey | null> {
    await this.manager.update(ApiKey, { id, revokedAt: IsNull() }, { revokedAt: new Date() });
    return this.manager.findOneBy(ApiKey, { id });
  }

  async deleteRevoked(): Promise<void> {
    await this.manager.delete(ApiKey, { revokedAt: Not(IsNull()) });
  }
}
