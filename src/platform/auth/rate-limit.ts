import { LRUCache } from 'lru-cache';
import { PentimentoError } from '../errors/pentimento.error.js';

const MINUTE_MS = 60_000;
const MAX_CALLERS = 10_000;

/** A token bucket for each caller: a minute's allowance may come at once, and it refills evenly. */
export class RateLimit {
  private readonly buckets = new LRUCache<string, { tokens: number; at: number }>({
    max: MAX_CALLERS,
  });

  /** A `perMinute` of 0 is no limit. `what` completes the message "Too many …". */
  constructor(
    private readonly perMinute: number,
    private readonly what: string,
  ) {}

  /** Counts one request, or throws `RATE_LIMITED`. A refused request is not counted. */
  take(caller: string, now = performance.now()): void {
    const { perMinute } = this;
    if (perMinute === 0) return;
    let bucket = this.buckets.get(caller);
    if (!bucket) this.buckets.set(caller, (bucket = { tokens: perMinute, at: now }));
    bucket.tokens = Math.min(
      perMinute,
      bucket.tokens + ((now - bucket.at) * perMinute) / MINUTE_MS,
    );
    bucket.at = now;
    if (bucket.tokens >= 1) {
      bucket.tokens--;
      return;
    }
    const seconds = Math.ceil(((1 - bucket.tokens) * 60) / perMinute);
    throw new PentimentoError(
      'RATE_LIMITED',
      `Too many ${this.what} (the limit is ${perMinute} a minute); try again in ${seconds} s.`,
      { retryAfterSeconds: seconds },
    );
  }
}
