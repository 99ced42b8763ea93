// Runs the product beside its baselines and prints the ratios. docs/benchmarks.md has the method.
import { readFile, rm } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { decodeTextFile } from '../src/platform/files/text-file.js';
import { scratchFolder, SERVER_URL } from '../test/support/library.js';
import { range, takeReports, timed } from './figures.js';
import { Libraries } from './libraries.js';
import { inventedPrompts } from './prompts.js';
import { releasedBuild } from './released-build.js';
import { tableOf } from './table.js';

const SUITES = [
  'resolve',
  'meaning',
  'huge-session',
  'throughput',
  'visual',
  'workflow',
  'import',
  'catch-up',
  'undo',
  'million',
  'namespaces',
  'thumbnails',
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
    runs: { type: 'string', default: '3' },
    keep: { type: 'string' },
  },
});
const [suites, engines] = [values.only.split(','), values.engine.split(',')];
const [scale, runs] = [Number(values.scale), Number(values.runs)];
if (
  suites.some((name) => !SUITES.includes(name)) ||
  engines.some((name) => !ENGINES.includes(name)) ||
  !(scale > 0) ||
  !(Number.isInteger(runs) && runs > 0)
) {
  console.error(`Usage: npm run bench -- [prompts.txt] [--only ${SUITES}] [--engine embedded,server]
       [--scale 0.1] [--runs 3] [--keep folder]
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
const released = () => releasedBuild(libraries.folder);
const sized = (full) => Math.max(1, Math.round(full * scale));

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${prompts.length} prompts, scale ${scale}`,
);
const reports = [];

/** A run that fails sets the exit code, and the others still take place. */
async function runSuite(name) {
  const { measure, maxRuns = runs } = await import(`./suites/${name}.js`);
  for (const run of range(Math.min(runs, maxRuns))) {
    const results = new Map();
    /** For work that no engine has a part in, such as a baseline. */
    const oncePerRun = (key, work) => results.get(key) ?? results.set(key, work()).get(key);
    for (const engine of engines) {
      console.log(`\n${name}, ${engine}, run ${run + 1}`);
      try {
        await measure({ engine, prompts, libraries, released, sized, run, oncePerRun });
      } catch (error) {
        console.error(error);
        process.exitCode = 1;
      }
      reports.push(...takeReports().map((report) => ({ ...report, engine })));
      await libraries.removeCopies();
    }
  }
}

try {
  for (const name of suites) {
    console.log(`\n${name} took ${Math.round((await timed(() => runSuite(name))) / 1000)} s`);
  }
} finally {
  console.log(`\n${tableOf(reports, engines)}`);
  if (!values.keep) {
    await libraries.removeOriginals();
    await rm(folder, { recursive: true, force: true });
  }
}
