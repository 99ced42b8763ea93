import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database } from '../../database/database.service.js';
import { ApiKey } from './api-key.entity.js';

@Injectable()
export class KeysRepository {
  constructor(private readonly db: Database) {}

  list(): Promise<ApiKey[]> {
    return this.db.query(
      `SELECT id, name, hash, read_only AS "readOnly", created_at AS "createdAt",
              revoked_at AS "revokedAt" FROM api_keys ORDER BY created_at, id`,
    );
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
