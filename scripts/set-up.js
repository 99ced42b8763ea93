// Installs and builds whatever is missing or out of date, so that `npm start`, `npm test` and an
// install from git all work with only Node. It has no dependencies, as it runs before there are any.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function filesOf(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesOf(join(path, name)));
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
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  work();
  writeFileSync(stamp, wanted);
}

refresh('node_modules/.pentimento-installed', ['package-lock.json'], () => {
  const npmJustInstalled =
    process.env.npm_lifecycle_event === 'prepare' && existsSync('node_modules/@nestjs/cli');
  if (npmJustInstalled) return;
  console.error('Installing dependencies…');
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
});

refresh('dist/.built', ['src', 'web', 'package.json', 'tsconfig.json'], () => {
  console.error('Building…');
  npm('run --silent build');
});
