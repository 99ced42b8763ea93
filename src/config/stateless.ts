import type { Settings } from './settings.js';

/** With a database server and a bucket, the service keeps nothing in a data folder. */
export function isStateless({ databaseUrl, s3 }: Settings): boolean {
  return databaseUrl !== undefined && s3 !== undefined;
}
