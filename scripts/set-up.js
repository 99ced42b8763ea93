// Installs and builds whatever is missing or out of date, so that `npm start`, `npm test` and an
// install from git all work with only Node. It has no dependencies, as it runs before there are any.
// With --rebuild it installs nothing, and builds everything.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const isRebuild = process.argv.includes('--rebuild');
const PAGE_STAMP = '.page-built';
const RELATIVE_IMPORT = /^(?:import|export) (?!type )[^;']*'(\.[^']+)\.js'/gm;

function filesOf(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesOf(join(path, name)));
}

/** The files of the page, and those of the service that it imports. */
function pageSources() {
  const sources = new Set(filesOf('web'));
  for (const file of sources) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
      for (const imported of filesOf(join(file, '..', `${path}.ts`))) sources.add(imported);
    }
  }
  return [...sources];
}

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesOf).filter((name) => !name.endsWith('.spec.ts'))) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function npm(command) {
  // `npm install --global` hands its flags down through the environment; this work is local.
  const inherited = /^npm_config_(global|prefix|location|install_links|dry_run|json)$/i;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !inherited.test(name)),
  );
  const { status } = spawnSync(`npm ${command}`, { shell: true, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function refresh(stamp, inputs, work) {
  const wanted = fingerprint(inputs);
  if (!isRebuild && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  rmSync(stamp, { force: true });
  work();
  writeFileSync(stamp, wanted);
}

function install() {
  const npmJustInstalled =
    process.env.npm_lifecycle_event === 'prepare' && existsSync('node_modules/vite');
  if (npmJustInstalled) return;
  console.error('Installing dependencies…');
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

function buildService() {
  console.error('Building the service…');
  for (const name of existsSync('dist') ? readdirSync('dist') : []) {
    if (name !== 'web' && name !== PAGE_STAMP) rmSync(join('dist', name), { recursive: true });
  }
  npm('run --silent build:service');
}

function buildPage() {
  console.error('Building the page…');
  npm('run --silent build:page');
}

const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json'];
if (!isRebuild) refresh('node_modules/.pentimento-installed', ['package-lock.json'], install);
refresh('dist/.service-built', ['src', ...SETTINGS], buildService);
refresh(join('dist', PAGE_STAMP), [...pageSources(), ...SETTINGS], buildPage);
