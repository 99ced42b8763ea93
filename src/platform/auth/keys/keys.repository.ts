import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../../database/database.service.js';
import { ApiKey } from './api-key.entity.js';

@Injectable()
export class KeysRepository {
  constructor(private readonly db: Database) {}

  list(): Promise<ApiKey[]> {
    return this.db.manager.find(ApiKey, { order: { createdAt: 'ASC', id: 'ASC' } });
  }

  async insert(key: ApiKey): Promise<void> {
    await this.db.manager.insert(ApiKey, key);
  }

  async revoke(id: string): Promise<ApiKey | null> {
    await this.db.manager.update(ApiKey, { id, revokedAt: IsNull() }, { revokedAt: new Date() });
    return this.db.manager.findOneBy(ApiKey, { id });
  }

  async deleteRevoked(): Promise<void> {
    await this.db.manager.delete(ApiKey, { revokedAt: Not(IsNull()) });
  }
}
