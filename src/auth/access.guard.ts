import { createHash, timingSafeEqual } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { PentimentoError } from '../common/pentimento.error.js';
import { Settings } from '../config/settings.js';
import { callerOf } from './caller.js';
import { OriginPolicy } from './origin-policy.js';

/** Swagger registers these itself, so they cannot carry `@Public()`. */
const DOCUMENTATION = /^\/(docs(\/|$)|openapi\.json$)/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/**
 * Denies by default. It is a Fastify hook, as a Nest guard runs only after the body has been read,
 * and not at all for routes that Nest did not register.
 */
@Injectable()
export class AccessGuard implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly origins: OriginPolicy,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter.setOnRequestHook((request, _reply, done) => {
      this.check(request);
      done();
    });
  }

  private check(request: FastifyRequest): void {
    if (callerOf(request).isLocal) return;
    this.origins.check(request.headers);

    const { apiKey } = this.settings;
    const { config, url = '' } = request.routeOptions;
    if (apiKey === undefined || config.isPublic || DOCUMENTATION.test(url)) return;

    const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (given === undefined || !timingSafeEqual(digest(given), digest(apiKey))) {
      const fault = given === undefined ? 'This service needs an API key' : 'The API key is wrong';
      throw new PentimentoError(
        'UNAUTHENTICATED',
        `${fault}; send the right one as 'Authorization: Bearer <key>'.`,
      );
    }
  }
}
