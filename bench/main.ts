// Runs the product beside its baselines and prints the ratios. docs/benchmarks.md has the method.
import { readFile, rm } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { decodeTextFile } from '../src/common/text-file.js';
import { scratchFolder, SERVER_URL } from '../test/support/library.js';
import { Libraries } from './libraries.js';
import { inventedPrompts } from './prompts.js';

const SUITES = [
  'resolve',
  'throughput',
  'visual',
  'workflow',
  'import',
  'scale',
  'stalls',
  'pictures',
  'start-up',
  'memory',
];
const ENGINES = SERVER_URL ? ['embedded', 'server'] : ['embedded'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: SUITES.join() },
    engine: { type: 'string', default: ENGINES.join() },
    scale: { type: 'string', default: '1' },
    keep: { type: 'string' },
  },
});
const [suites, engines] = [values.only.split(','), values.engine.split(',')];
const scale = Number(values.scale);
if (
  suites.some((name) => !SUITES.includes(name)) ||
  engines.some((name) => !ENGINES.includes(name)) ||
  !(scale > 0)
) {
  console.error(`Usage: npm run bench -- [prompts.txt] [--only ${SUITES}] [--engine embedded,server]
       [--scale 0.1] [--keep folder]
The server engine needs TEST_DATABASE_URL.`);
  process.exit(2);
}

const prompts = positionals[0]
  ? decodeTextFile(await readFile(positionals[0]))
      .split('\n')
      .filter((line) => line.trim())
  : inventedPrompts();
const folder = values.keep ?? (await scratchFolder());
const libraries = new Libraries(folder, prompts);
const sized = (full) => Math.max(1, Math.round(full * scale));

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${prompts.length} prompts, scale ${scale}`,
);
try {
  for (const name of suites) {
    const { measure } = await import(`./suites/${name}.js`);
    for (const engine of engines) {
      console.log(`\n${name}, ${engine}`);
      await measure({ engine, prompts, libraries, sized });
    }
  }
} finally {
  if (!values.keep) {
    await libraries.dropDatabases();
    await rm(folder, { recursive: true, force: true });
  }
}
