import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/library.js';

const FOLDER = join(ROOT, 'test/releases');

/** Each release that `record-release.ts` has recorded. */
export const RELEASES = readdirSync(FOLDER)
  .filter((name) => /^\d/.test(name))
  .map((version) => {
    const path = (name) => join(FOLDER, version, name);
    return { version, path, json: (name) => JSON.parse(readFileSync(path(name), 'utf8')) };
  });
