import { Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { messageOf } from '../errors/failure.js';

/** Work that runs at start, at an interval and on request, one round at a time. */
export abstract class BackgroundJob implements OnApplicationBootstrap, OnModuleDestroy {
  /** Long work checks this between its steps, as a shutdown waits for the round to end. */
  protected isStopped = false;
  private readonly logger = new Logger(this.constructor.name);
  private timer?: NodeJS.Timeout;
  private lastRound = Promise.resolve();
  private isRoundWaiting = false;

  /** `failure` begins the warning that is logged when a round fails. */
  protected constructor(
    private readonly intervalMs: number,
    private readonly failure: string,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.prepare?.();
    void this.run();
    this.timer = setInterval(() => void this.run(), this.intervalMs).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopped = true;
    clearInterval(this.timer);
    await this.lastRound;
  }

  /** Resolves after a round that began after this call. It never rejects: the next round retries. */
  protected run(): Promise<void> {
    if (!this.isRoundWaiting) {
      this.isRoundWaiting = true;
      this.lastRound = this.lastRound.then(async () => {
        this.isRoundWaiting = false;
        try {
          if (!this.isStopped) await this.work();
        } catch (error) {
          this.warn(error);
        }
      });
    }
    return this.lastRound;
  }

  /** Runs `step` until it says that nothing is left, or the service stops. */
  protected async repeat(step: () => Promise<boolean>): Promise<void> {
    let hasMore = true;
    while (hasMore && !this.isStopped) hasMore = await step();
  }

  protected warn(error: unknown): void {
    this.logger.warn(`${this.failure}: ${messageOf(error)}`);
  }

  /** What the start waits for, before the first round. */
  protected prepare?(): Promise<void>;

  protected abstract work(): Promise<void>;
}
