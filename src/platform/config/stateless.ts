import { tmpdir } from 'node:os';
import type { Settings } from './settings.js';

/** With a database server and a bucket, the service keeps nothing in a data folder. */
export function isStateless({ databaseUrl, s3 }: Settings): boolean {
  return databaseUrl !== undefined && s3 !== undefined;
}

/** For large temporary files. The data folder comes first, as the system's may be held in memory. */
export function spoolFolder(settings: Settings): string {
  return isStateless(settings) ? tmpdir() : settings.dataDir;
}
