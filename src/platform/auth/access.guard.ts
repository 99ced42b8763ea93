import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { Authenticator } from './authenticator.service.js';
import { callerOf } from './caller.js';
import { Keyring } from './keys/keyring.service.js';
import { OriginPolicy } from './origin-policy.js';
import { RateLimit } from './rate-limit.js';

/** Swagger registers these itself, so they cannot carry `@Public()`. */
const DOCUMENTATION = /^\/(docs(\/|$)|openapi\.json$)/;
const READING_METHODS = ['GET', 'HEAD'];

/**
 * Denies by default. It is a Fastify hook, as a Nest guard runs only after the body has been read,
 * and not at all for routes that Nest did not register.
 */
@Injectable()
export class AccessGuard implements OnModuleInit {
  private readonly requests: RateLimit;

  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly origins: OriginPolicy,
    private readonly authenticator: Authenticator,
    private readonly keyring: Keyring,
    settings: Settings,
  ) {
    this.requests = new RateLimit(settings.requestsPerMinute, 'requests with this key');
  }

  onModuleInit(): void {
    this.origins.enableCors(this.host.httpAdapter);
    this.host.httpAdapter.getInstance().addHook('onRequest', (request) => this.check(request));
  }

  private async check(request: FastifyRequest): Promise<void> {
    if (callerOf(request).isLocal) return;
    const { config, url = '' } = request.routeOptions;
    const isSigned = config.takesSignature === true && 'signature' in (request.query as object);
    if (!config.allowsAnyOrigin && !isSigned) await this.origins.checkOrigin(request.headers);

    const isPublic = isSigned || config.isPublic === true || DOCUMENTATION.test(url);
    if (!isPublic) request.caller = await this.authenticator.identify(request);
    // After authenticating, which may load the first key, and so change which hosts are allowed.
    this.origins.checkHost(
      request.headers,
      request.caller?.keyId !== undefined || this.keyring.wasKeyRequired,
    );
    if (!request.caller) return;

    const { keyId, canWrite } = request.caller;
    if (keyId !== undefined) this.requests.take(keyId);
    if (!canWrite && !READING_METHODS.includes(request.method) && !config.allowsReadKeys) {
      throw new PentimentoError('FORBIDDEN', 'This key is read-only; use a read-write key.');
    }
  }
}
