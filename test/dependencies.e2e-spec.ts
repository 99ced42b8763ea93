// npm ignores the lock file of a package that it installs, from a tarball or from git. So a user
// gets the tested version of a dependency only if package.json names that version exactly.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { ROOT } from './support/library.js';

const read = (name) => JSON.parse(readFileSync(join(ROOT, name), 'utf8'));
const { dependencies, optionalDependencies } = read('package.json');
const { packages } = read('package-lock.json');
const pins = { ...dependencies, ...optionalDependencies };

/** Never imported, but the code relies on their messages, events and order of precedence. */
const PARTS_OF_PG = ['pg-connection-string', 'pg-pool', 'pg-protocol'];

it('pins every run-time dependency to the version that is locked', () => {
  const locked = Object.keys(pins).map((name) => [name, packages[`node_modules/${name}`].version]);
  expect(pins).toEqual(Object.fromEntries(locked));
});

it.each([...PARTS_OF_PG, 'pg', 'fastify'])('pins the only copy of %s', (name) => {
  expect(pins).toHaveProperty([name]);
  const copies = Object.keys(packages).filter((path) => path.endsWith(`node_modules/${name}`));
  expect(copies).toEqual([`node_modules/${name}`]);
});
