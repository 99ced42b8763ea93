import { existsSync } from 'node:fs';
import type { Settings } from '../config/settings.js';
import { invalid, PentimentoError } from '../errors/pentimento.error.js';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host);
}

/** Whether the port faces a network with nothing in the settings to guard it. */
export function needsStoredKey({ host, apiKey, authDisabled }: Settings): boolean {
  return !isLoopback(host) && apiKey === undefined && !authDisabled;
}

export function exposureError({ host }: Settings): PentimentoError {
  return invalid(
    `HOST=${host} would let anyone who can reach this machine read and delete your work; set PENTIMENTO_API_KEY, run 'pentimento keys create', or set PENTIMENTO_AUTH=none if something else guards the port.`,
  );
}

/** Refuses at once if there is no library to hold a key. Otherwise the `Keyring` decides. */
export function checkExposure(settings: Settings): void {
  const mayHoldKeys = settings.databaseUrl !== undefined || existsSync(settings.dataDir);
  if (needsStoredKey(settings) && !mayHoldKeys) throw exposureError(settings);
}
