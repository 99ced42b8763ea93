import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Settings } from '../../config/settings.js';
import { exposureError, needsStoredKey } from '../exposure.js';
import type { ApiKey } from './api-key.entity.js';
import { KeysRepository } from './keys.repository.js';

/** How long another replica's change may go unseen. An embedded database has no other. */
const CACHE_TTL_MS = 1_000;
const MAX_CACHED = 10_000;

/** Remembers the stored keys that are in use, so that checking one seldom costs a query. */
@Injectable()
export class Keyring implements OnModuleInit {
  private readonly byId: LRUCache<string, Promise<ApiKey | null>>;
  private readonly ttlMs: number;
  private readonly alwaysRequiresKey: boolean;
  private hasKeys = false;
  private lastCount?: { at: number; done: Promise<void> };

  constructor(
    private readonly keys: KeysRepository,
    private readonly settings: Settings,
  ) {
    this.ttlMs = settings.databaseUrl ? CACHE_TTL_MS : Number.MAX_SAFE_INTEGER;
    this.byId = new LRUCache({ max: MAX_CACHED, ttl: this.ttlMs });
    this.alwaysRequiresKey = settings.apiKey !== undefined || needsStoredKey(settings);
  }

  async onModuleInit(): Promise<void> {
    await this.count();
    if (this.settings.serving && needsStoredKey(this.settings) && !this.hasKeys) {
      throw exposureError(this.settings);
    }
  }

  /** The last answer of `requiresKey`, for routes that must answer while the database is down. */
  get wasKeyRequired(): boolean {
    return this.alwaysRequiresKey || this.hasKeys;
  }

  /** Whether callers on the port need a key. */
  async requiresKey(): Promise<boolean> {
    if (!this.alwaysRequiresKey) await this.count();
    return this.wasKeyRequired;
  }

  /** An unknown id is asked for each time, as its key may be made on another replica at any moment. */
  async find(id: string): Promise<ApiKey | null> {
    const finding = this.byId.get(id) ?? this.keys.find(id);
    if (!this.byId.has(id)) this.byId.set(id, finding);
    const key = await finding.catch(() => null);
    if (!key) this.byId.delete(id);
    return finding;
  }

  /** Makes the next request on this process read the keys again. */
  invalidate(): void {
    this.byId.clear();
    this.lastCount = undefined;
  }

  private count(): Promise<void> {
    const at = performance.now();
    if (this.lastCount && at - this.lastCount.at < this.ttlMs) return this.lastCount.done;
    const done: Promise<void> = this.keys.hasAny().then(
      (hasKeys) => {
        // A later count may have been answered first.
        if ((this.lastCount?.done ?? done) === done) this.hasKeys = hasKeys;
      },
      (error: unknown) => {
        this.lastCount = undefined;
        throw error;
      },
    );
    this.lastCount = { at, done };
    return done;
  }
}
