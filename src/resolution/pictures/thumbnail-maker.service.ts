import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { DecoderService } from '../../images/decoder.service.js';
import { makeThumbnail, type Thumbnail } from '../../images/thumbnail.js';
import { ThumbnailsRepository } from '../../images/thumbnails.repository.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import {
  type IterationObserver,
  IterationObservers,
} from '../../sessions/iterations/iteration-observers.js';
import { PicturesRepository } from './pictures.repository.js';

/** How long no picture must have been recorded, so that an import has the machine to itself. */
const QUIET_MS = 3_000;
const POLL_MS = 1_000;
const CHECK_MS = 250;
const PER_WRITE = 8;

/** Makes the thumbnails and signatures that pictures lack, in the background. */
@Injectable()
export class ThumbnailMaker implements IterationObserver, OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(ThumbnailMaker.name);
  private pending = new Set<string>();
  private hasScanned = false;
  private lastRecordedAt = performance.now();
  private waiting = 0;
  private failures = 0;
  private stopped = false;
  private running?: Promise<void>;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly pictures: PicturesRepository,
    private readonly thumbnails: ThumbnailsRepository,
    private readonly decoder: DecoderService,
    observers: IterationObservers,
  ) {
    observers.register(this);
  }

  onApplicationBootstrap(): void {
    this.timer = setInterval(() => void this.run(), POLL_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await this.running;
  }

  imagesCommitted(hashes: string[]): void {
    for (const hash of hashes) this.pending.add(hash);
    this.lastRecordedAt = performance.now();
  }

  /** Works without pause on these pictures, or all, for up to `timeoutMs`. Says how many are left. */
  async catchUp(timeoutMs: number, among?: Set<string>): Promise<number> {
    const deadline = performance.now() + timeoutMs;
    const left = (): string[] => [...this.pending].filter((hash) => among?.has(hash) ?? true);
    this.waiting++;
    try {
      while ((!this.hasScanned || left().length > 0) && performance.now() < deadline) {
        this.pending = new Set([...left(), ...this.pending]);
        const failures = this.failures;
        await Promise.race([this.run(), sleep(CHECK_MS)]);
        if (this.stopped || this.failures > failures) break;
      }
      return left().length;
    } finally {
      this.waiting--;
    }
  }

  private get mayWork(): boolean {
    const isQuiet = performance.now() - this.lastRecordedAt > QUIET_MS;
    return !this.stopped && (isQuiet || this.waiting > 0);
  }

  private run(): Promise<void> {
    return (this.running ??= this.work()
      .catch((error: unknown) => {
        this.failures++;
        this.lastRecordedAt = performance.now() + 10 * QUIET_MS;
        this.logger.warn(`Thumbnails could not be made yet: ${messageOf(error)}`);
      })
      .finally(() => (this.running = undefined)));
  }

  private async work(): Promise<void> {
    if (!this.hasScanned && this.mayWork) await this.scan();
    while (this.pending.size > 0 && this.mayWork) {
      const taken: string[] = [];
      for (const hash of this.pending) if (taken.push(hash) === PER_WRITE) break;
      const made = [];
      for (const hash of await this.thumbnails.findMissing(taken))
        made.push(...(await this.make(hash)));
      if (made.length > 0) await this.thumbnails.put(made);
      for (const hash of taken) this.pending.delete(hash);
    }
  }

  /** Finds what an older release, another version of the thumbnails or a kill left undone. */
  private async scan(): Promise<void> {
    for await (const hashes of this.pictures.hashes()) {
      if (this.stopped) return;
      for (const hash of await this.thumbnails.findMissing(hashes)) this.pending.add(hash);
    }
    this.hasScanned = true;
  }

  private async make(hash: string): Promise<({ hash: string } & Partial<Thumbnail>)[]> {
    const image = await this.pictures.facts(hash);
    if (!image) return [];
    try {
      return [{ hash, ...(await this.decoder.decode([image], makeThumbnail)) }];
    } catch (error) {
      if (codeOf(error) === 'UNSUPPORTED_IMAGE') return [{ hash }];
      // A lost image may be put back, and is then tried again.
      if (codeOf(error) === 'NOT_FOUND') return [];
      throw error;
    }
  }
}
