import { LRUCache } from 'lru-cache';
import type { Session } from './entities/session.entity.js';

const MAX_SESSIONS = 8;
const MAX_AGE_MS = 60_000;

/** A value derived from a session, kept until any write, by any replica, moves its `updatedAt`. */
export class SessionCache<Value> {
  private readonly entries = new LRUCache<number, { version: number; value: Value }>({
    max: MAX_SESSIONS,
    ttl: MAX_AGE_MS,
    ttlAutopurge: true,
  });

  async get({ key, updatedAt }: Session, derive: () => Promise<Value>): Promise<Value> {
    const [entry, version] = [this.entries.get(key), updatedAt.getTime()];
    if (entry?.version === version) return entry.value;
    const value = await derive();
    this.entries.set(key, { version, value });
    return value;
  }
}
