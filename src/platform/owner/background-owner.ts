import { spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Settings } from '../config/settings.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { openRunFile, ownerLogOf } from './folder-locks.js';

/** A background owner's one message to whoever started it. With no `failure`, the folder has an owner. */
export interface OwnerReport {
  failure?: string;
}

const SCRIPT = fileURLToPath(new URL('../../cli/server/owner.process.js', import.meta.url));

/** Resolves when it is worth trying to connect again; rejects if no owner can start. */
export function startBackgroundOwner(settings: Settings): Promise<void> {
  const logPath = ownerLogOf(settings.dataDir);
  const log = openRunFile(settings.dataDir, logPath);
  // Detached and with none of our streams, so that it outlives us and no MCP host waits on it.
  const owner = spawn(process.execPath, [SCRIPT], {
    detached: true,
    windowsHide: true,
    cwd: settings.dataDir,
    // Otherwise glibc keeps about 100 MB of freed pictures, in a pool for each thread.
    env: { MALLOC_ARENA_MAX: '2', ...process.env },
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);

  return new Promise((resolve, reject) => {
    const settle = ({ failure }: OwnerReport): void => {
      // Not earlier: with no handle left open, Node would exit before the owner has reported.
      owner.unref();
      if (failure === undefined) resolve();
      else reject(new PentimentoError('UNAVAILABLE', failure));
    };
    owner.on('error', reject);
    owner.on('message', settle);
    owner.on('close', (code, signal) => {
      // One that was killed has not failed, and another can take its place.
      if (code === 0 || signal === 'SIGKILL' || signal === 'SIGTERM') settle({});
      else {
        const ending = signal ?? `exit code ${String(code)}`;
        settle({ failure: `The service ended with ${ending} as it started; see ${logPath}.` });
      }
    });
    owner.send(settings, () => undefined);
  });
}
