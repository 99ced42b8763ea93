import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { ENVIRONMENT_KEY_ID, type Caller } from './caller.js';
import { Keyring } from './keys/keyring.service.js';
import { hashSecret, idOf } from './keys/secret.js';
import { RateLimit } from './rate-limit.js';

const ANONYMOUS: Caller = { isLocal: false, canWrite: true };
const OPERATOR: Caller = { isLocal: false, canWrite: true, keyId: ENVIRONMENT_KEY_ID };

/** Tells who is calling on the port, by the key that they send. */
@Injectable()
export class Authenticator {
  private readonly environmentHash: string | undefined;
  private readonly failures: RateLimit;

  constructor(
    private readonly keyring: Keyring,
    { apiKey, failuresPerMinute }: Settings,
  ) {
    this.environmentHash = apiKey && hashSecret(apiKey);
    this.failures = new RateLimit(failuresPerMinute, 'wrong keys from this address');
  }

  async identify(request: FastifyRequest): Promise<Caller> {
    const { keyring } = this;
    const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const hash = given && hashSecret(given);
    // First, so that it still reaches the metrics while the database is down.
    if (hash && hash === this.environmentHash) return OPERATOR;

    const id = given && idOf(given);
    const found = id ? await keyring.find(id) : null;
    const key = found?.hash === hash ? found : null;
    if (key?.revokedAt === null) {
      const heldTo = key.namespace ?? undefined;
      return { isLocal: false, canWrite: !key.readOnly, keyId: key.id, heldTo };
    }
    if (!key && !(await keyring.requiresKey())) return ANONYMOUS;
    if (!hash) throw unauthenticated('This service needs an API key');
    // Limited only after the key is checked, so that others' failures cannot block a valid key.
    this.failures.take(request.ip);
    throw unauthenticated(key ? 'The API key was revoked' : 'The API key is wrong');
  }
}

function unauthenticated(fault: string): PentimentoError {
  return new PentimentoError(
    'UNAUTHENTICATED',
    `${fault}; send a valid one as 'Authorization: Bearer <key>'.`,
  );
}
