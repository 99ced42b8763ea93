import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import { exposureError, needsStoredKey } from '../exposure.js';
import type { ApiKey } from './api-key.entity.js';
import { KeysRepository } from './keys.repository.js';

/** How long another replica's change may go unseen. */
const CACHE_TTL_MS = 1_000;

/** The stored keys, in memory, so that checking one costs no query. */
@Injectable()
export class Keyring implements OnModuleInit {
  private byHash = new Map<string, ApiKey>();
  private readAt = -Infinity;
  private changedAt = 0;
  private reading?: Promise<void>;
  private readonly alwaysRequiresKey: boolean;

  constructor(
    private readonly keys: KeysRepository,
    private readonly settings: Settings,
  ) {
    this.alwaysRequiresKey = settings.apiKey !== undefined || needsStoredKey(settings);
  }

  async onModuleInit(): Promise<void> {
    await this.refresh();
    if (this.settings.serving && needsStoredKey(this.settings) && this.byHash.size === 0) {
      throw exposureError(this.settings);
    }
  }

  /** Whether callers on the port need a key. */
  get requiresKey(): boolean {
    return this.alwaysRequiresKey || this.byHash.size > 0;
  }

  /** Whether other processes can change the keys. An embedded database has only this one. */
  get isShared(): boolean {
    return this.settings.databaseUrl !== undefined;
  }

  get isStale(): boolean {
    if (this.readAt < this.changedAt) return true;
    return this.isShared && performance.now() - this.readAt > CACHE_TTL_MS;
  }

  find(hash: string): ApiKey | undefined {
    return this.byHash.get(hash);
  }

  /** Makes the next request on this process wait for the keys to be read again. */
  invalidate(): void {
    this.changedAt = performance.now();
  }

  /** Resolves after a query that began after this call. Callers share one query at a time. */
  async refresh(): Promise<void> {
    const askedAt = performance.now();
    while (this.readAt < askedAt) {
      await (this.reading ??= this.read().finally(() => {
        this.reading = undefined;
      }));
    }
  }

  private async read(): Promise<void> {
    const startedAt = performance.now();
    this.byHash = new Map((await this.keys.list()).map((key) => [key.hash, key]));
    this.readAt = startedAt;
  }
}
