// The long crash test. It runs on the embedded engine, or on the server at TEST_DATABASE_URL.
import { parseArgs } from 'node:util';
import { crashRounds, firstStartRounds } from '../test/support/crash-rounds.js';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '200' },
    'first-starts': { type: 'string', default: '10' },
    seed: { type: 'string', default: '1' },
  },
});
const { seed } = values;
const rounds = countOf('rounds');
const firstStarts = countOf('first-starts');

function countOf(option: 'rounds' | 'first-starts'): number {
  if (/^\d+$/.test(values[option])) return Number(values[option]);
  console.error(`--${option} must be a whole number.`);
  process.exit(1);
}

function onRound(round: number, counts: object): void {
  console.error(`Round ${round} of ${rounds} lost nothing:`, JSON.stringify(counts));
}

// SIGTERM skips the remaining rounds, but not the last check of all that ran.
const stop = new AbortController();
process.once('SIGTERM', () => stop.abort());

console.log('Under load:', await crashRounds({ rounds, seed, onRound, signal: stop.signal }));
console.log('During the first start:', await firstStartRounds({ rounds: firstStarts, seed }));
