import { setTimeout as sleep } from 'node:timers/promises';

const DAY_MS = 86_400_000;
/** Longer than a file of references takes. */
const MARGIN_MS = 120_000;

/** For tests that speak of today or yesterday, in UTC: waits for the next day if this one is ending. */
export async function awayFromMidnight() {
  const left = DAY_MS - (Date.now() % DAY_MS);
  if (left < MARGIN_MS) await sleep(left + 1000);
}
