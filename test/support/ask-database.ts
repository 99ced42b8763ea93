import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { environment } from './command.js';
import { ROOT } from './library.js';

/** Asks `inspect-database.js` about a library that no other process has open. */
export async function askDatabase(library, question) {
  const script = join(ROOT, 'test/support/inspect-database.js');
  const { stdout } = await promisify(execFile)(process.execPath, [script, question], {
    env: environment(library.env),
  });
  return JSON.parse(stdout);
}
