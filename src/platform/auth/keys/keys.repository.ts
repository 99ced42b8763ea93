import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../../database/database.service.js';
import { ApiKey } from './api-key.entity.js';

@Injectable()
export class KeysRepository {
  constructor(private readonly db: Database) {}

  list(namespace?: string): Promise<ApiKey[]> {
    const where = namespace === undefined ? {} : { namespace };
    return this.db.manager.find(ApiKey, { where, order: { createdAt: 'ASC', id: 'ASC' } });
  }

  find(id: string): Promise<ApiKey | null> {
    return this.db.manager.findOneBy(ApiKey, { id });
  }

  hasAny(): Promise<boolean> {
    return this.db.manager.exists(ApiKey);
  }

  async insert(key: ApiKey): Promise<void> {
    await this.db.manager.insert(ApiKey, key);
  }

  async revoke(id: string): Promise<ApiKey | null> {
    await this.db.manager.update(ApiKey, { id, revokedAt: IsNull() }, { revokedAt: new Date() });
    return this.find(id);
  }

  /** Their rows stay, with nothing that tells of the namespace. False if it has no key. */
  async revokeAllOf(namespace: string): Promise<boolean> {
    const blanked = {
      namespace: null,
      name: '(namespace removed)',
      revokedAt: () => 'coalesce(revoked_at, now())',
    };
    return (await this.db.manager.update(ApiKey, { namespace }, blanked)).affected !== 0;
  }

  async deleteRevoked(): Promise<void> {
    await this.db.manager.delete(ApiKey, { revokedAt: Not(IsNull()) });
  }
}
