import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../test/support/library.js';

/** Version 0.2.0. */
const COMMIT = 'b99ad8f';

/** The build of this checkout. */
export const THIS_BUILD = buildAt('this', ROOT);

/** The last release, taken from git and installed below `parent`. */
export async function releasedBuild(parent) {
  const build = buildAt(COMMIT, join(parent, `release-${COMMIT}`));
  if (existsSync(build.main)) return build;
  await mkdir(build.root, { recursive: true });
  const archive = join(build.root, 'source.tar');
  execFileSync('git', ['archive', '--output', archive, COMMIT], { cwd: ROOT });
  execFileSync('tar', ['-xf', archive], { cwd: build.root });
  execFileSync(process.execPath, ['scripts/set-up.js'], { cwd: build.root, stdio: 'inherit' });
  return build;
}

function buildAt(name, root) {
  return { name, root, main: join(root, 'dist/main.js') };
}
