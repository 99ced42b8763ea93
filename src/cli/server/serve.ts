import { once } from 'node:events';
import { createServer } from 'node:net';
import { DEMO_SESSION_ID } from '../../library/demo/demo-session.js';
import { checkExposure } from '../../platform/auth/exposure.js';
import { originOf } from '../../platform/config/public-address.js';
import type { Settings } from '../../platform/config/settings.js';
import { isStateless } from '../../platform/config/stateless.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { takeOver } from '../../platform/owner/take-over.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { RunningService } from './running-service.js';

export interface StartedServer {
  url: string;
  hasDemo: boolean;
  service: RunningService;
}

/** Starts the service in this process, on its port. */
export async function serve(settings: Settings): Promise<StartedServer> {
  checkExposure(settings);
  const explain = (error: unknown): never => {
    throw cannotListen(settings, error);
  };
  // Checked first, so that a taken port neither creates a data folder nor stops a background owner.
  await checkPortIsFree(settings).catch(explain);

  const locks = isStateless(settings) ? [] : await takeOver(settings.dataDir);
  const isOwner = locks.length > 0;
  // With a database server, the folder holds only images, which processes can share.
  if (!isOwner && !settings.databaseUrl) {
    throw new PentimentoError(
      'CONFLICT',
      `Another 'pentimento serve' has ${settings.dataDir} open; use that one, or set PENTIMENTO_DATA_DIR to another folder.`,
    );
  }

  const service = await RunningService.start(settings, locks);
  try {
    const address = await service.listen().catch(explain);
    if (isOwner) await service.openLocalSocket();
    const demo = await service.app.get(SessionsService).find(DEMO_SESSION_ID);
    return { url: settings.publicUrl ?? originOf(address), hasDemo: demo !== undefined, service };
  } catch (error) {
    await service.stop();
    throw error;
  }
}

async function checkPortIsFree({ host, port }: Settings): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  await once(probe.listen(port, host), 'listening');
  await once(probe.close(), 'close');
}

function cannotListen({ host, port }: Settings, error: unknown): PentimentoError {
  return new PentimentoError(
    'UNAVAILABLE',
    codeOf(error) === 'EADDRINUSE'
      ? `Port ${port} on ${host} is in use; stop what is using it, or set PORT to another.`
      : `Pentimento cannot listen on ${host} port ${port} (${messageOf(error)}); check HOST and PORT.`,
  );
}
