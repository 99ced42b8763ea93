import { PentimentoError } from '../common/pentimento.error.js';
import type { Settings } from '../config/settings.js';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host);
}

/** Refuses to open the library to a network by accident. */
export function checkExposure({ host, apiKey, authDisabled }: Settings): void {
  if (isLoopback(host) || apiKey !== undefined || authDisabled) return;
  throw new PentimentoError(
    'VALIDATION_FAILED',
    `HOST=${host} would let anyone who can reach this machine read and delete your work; set PENTIMENTO_API_KEY, or PENTIMENTO_AUTH=none if something else guards the port.`,
  );
}
