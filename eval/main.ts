// Each evaluation is a module beside this one. It prints its table and says whether its gate holds.
import { parseArgs } from 'node:util';

const EVALUATIONS = {
  resolution: '<cases.json> [--no-peers] [--no-model]',
  imports: '<folder>',
  reruns: '<folder>',
  pictures: '<folder>',
  split: '<sessions.json>',
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    'no-gate': { type: 'boolean' },
    'no-peers': { type: 'boolean' },
    'no-model': { type: 'boolean' },
  },
});
const [name, path] = positionals;
if (!Object.hasOwn(EVALUATIONS, name) || !path) {
  for (const [known, argument] of Object.entries(EVALUATIONS)) {
    console.error(`Usage: npm run eval -- ${known} ${argument} [--no-gate]`);
  }
  process.exit(2);
}

const { evaluate } = await import(`./${name}.js`);
const holds = await evaluate(path, { peers: !values['no-peers'], model: !values['no-model'] });
process.exitCode = holds || values['no-gate'] ? 0 : 1;
