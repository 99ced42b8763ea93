import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../test/support/library.js';

const COMMIT = '830bacd';

/** Version 0.1.0, taken from git and built on this checkout's dependencies. */
export const FIRST_RELEASE = {
  commit: COMMIT,

  /** Builds it below `parent`, and returns its root. */
  async build(parent) {
    const root = join(parent, `release-${COMMIT}`);
    if (existsSync(join(root, 'dist/main.js'))) return root;
    await mkdir(root, { recursive: true });
    const archive = join(root, 'source.tar');
    execFileSync('git', ['archive', '--output', archive, COMMIT], { cwd: ROOT });
    execFileSync('tar', ['-xf', archive], { cwd: root });
    const modules = join(root, 'node_modules');
    if (!existsSync(modules)) await symlink(join(ROOT, 'node_modules'), modules, 'junction');
    const compiler = join(modules, 'typescript/bin/tsc');
    execFileSync(process.execPath, [compiler, '--noCheck'], { cwd: root, stdio: 'inherit' });
    return root;
  },
};

/** A history with a tenth of its erasures, as that release makes them only one at a time. */
export const withFewerErasures = (history) =>
  history.map((draft, index) => ({ ...draft, erased: draft.erased && index % 10 === 0 }));
