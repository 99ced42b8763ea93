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
const rounds = Number(values.rounds);

const onRound = (round: number): void => console.error(`Round ${round} of ${rounds} lost nothing.`);
console.log('Under load:', await crashRounds({ rounds, seed, onRound }));
console.log(
  'During the first start:',
  await firstStartRounds({ rounds: Number(values['first-starts']), seed }),
);
