// The background owner of a data folder. A client starts it and sends it the settings.
import { once } from 'node:events';
import type { Settings } from '../../platform/config/settings.js';
import { messageOf } from '../../platform/errors/failure.js';
import type { OwnerReport } from '../../platform/owner/background-owner.js';
import { isLocked } from '../../platform/owner/folder-locks.js';
import { takeOwnership } from '../../platform/owner/owner-record.js';
import { keepThreadPoolAwake } from '../../platform/process/thread-pool.js';
import { stopAndExit, superviseProcess } from './process-lifetime.js';

function report(outcome: OwnerReport): Promise<void> {
  return new Promise((resolve) => {
    // Whoever started us may be gone, which is no reason to fail.
    process.send?.(outcome, undefined, undefined, () => {
      if (process.connected) process.disconnect();
      resolve();
    });
  });
}

keepThreadPoolAwake();
const [settings] = (await once(process, 'message')) as [Settings];
try {
  const lock = !isLocked(settings.dataDir, 'serve') && (await takeOwnership(settings.dataDir));
  if (lock) {
    // Loaded only now, so that the losers of a race for the lock cost next to nothing.
    const { RunningService } = await import('./running-service.js');
    const service = await RunningService.start(settings, [lock]);
    superviseProcess(service);
    await service.openLocalSocket(() => {
      stopAndExit(service);
    });
  }
  await report({});
} catch (error) {
  console.error(error);
  await report({ failure: messageOf(error) });
  process.exit(1);
}
