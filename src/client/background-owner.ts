import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PentimentoError } from '../common/pentimento.error.js';
import type { Settings } from '../config/settings.js';
import { ownerLogOf } from './folder-locks.js';

/** A background owner's one message to whoever started it. With no `failure`, the folder has an owner. */
export interface OwnerReport {
  failure?: string;
}

const SCRIPT = fileURLToPath(new URL('../server/owner.process.js', import.meta.url));

/** Resolves when it is worth trying to connect again; rejects if no owner can start. */
export function startBackgroundOwner(settings: Settings): Promise<void> {
  const logPath = ownerLogOf(settings.dataDir);
  const log = openSync(logPath, 'a', 0o600);
  // Detached and with none of our streams, so that it outlives us and no MCP host waits on it.
  const owner = spawn(process.execPath, [SCRIPT], {
    detached: true,
    windowsHide: true,
    cwd: settings.dataDir,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  owner.unref();

  return new Promise((resolve, reject) => {
    const settle = ({ failure }: OwnerReport): void => {
      if (failure === undefined) resolve();
      else reject(new PentimentoError('UNAVAILABLE', failure));
    };
    owner.on('error', reject);
    owner.on('message', settle);
    owner.on('close', (code) => {
      // No code means that it was killed, and another can take its place.
      settle(code ? { failure: `The service could not start; see ${logPath}.` } : {});
    });
    owner.send(settings, () => undefined);
  });
}
