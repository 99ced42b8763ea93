// Preloaded into a service: while the file at FULL_DISK_FLAG exists, the embedded engine's writes
// fail as they do on a full disk. It stands in where a small file system cannot be mounted.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const { writeSync } = fs;
if (!isMainThread) {
  fs.writeSync = (...call) => {
    if (!fs.existsSync(process.env.FULL_DISK_FLAG)) return writeSync(...call);
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  };
  syncBuiltinESMExports();
}
