import { LRUCache } from 'lru-cache';
import type { Session } from './entities/session.entity.js';

const MAX_IDLE_MS = 10 * 60_000;
const BYTES_PER_SESSION = 500;

/** What is read from a session, kept until any write, by any replica, moves its `updatedAt`. */
export class SessionCache<Value> {
  private readonly entries: LRUCache<number, { version: number; value: Promise<Value> }>;

  constructor(
    maxBytes: number,
    private readonly bytesOf: (value: Value) => number,
  ) {
    this.entries = new LRUCache({
      maxSize: maxBytes,
      ttl: MAX_IDLE_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  }

  /** Callers that ask at once share one read. */
  async get({ key, updatedAt }: Session, read: () => Promise<Value>): Promise<Value> {
    const [known, version] = [this.entries.get(key), updatedAt.getTime()];
    if (known?.version === version) return known.value;
    const entry = { version, value: read() };
    this.entries.set(key, entry, { size: BYTES_PER_SESSION });
    try {
      const size = BYTES_PER_SESSION + this.bytesOf(await entry.value);
      // The cache ignores a new size for an object that it already holds, so it is given a copy.
      if (this.entries.peek(key) === entry) this.entries.set(key, { ...entry }, { size });
    } catch {
      this.entries.delete(key);
    }
    return entry.value;
  }
}
