import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder for what the workers of one run share, so that nothing in it is from an older build. */
export default function makeRunFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pentimento-run-'));
  process.env.TEST_RUN_FOLDER = folder;
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
}
