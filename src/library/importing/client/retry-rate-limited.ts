import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../../platform/common/failure.js';

const PAUSE_MS = 2000;
const MAX_RETRIES = 45;

/** A large import can use up a key's requests for the minute. It then waits for the next. */
export async function retryRateLimited<Result>(request: () => Promise<Result>): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await request();
    } catch (error) {
      if (codeOf(error) !== 'RATE_LIMITED' || retries === MAX_RETRIES) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
