import { Injectable } from '@nestjs/common';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { Settings } from '../config/settings.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { ACTION_HEADER, MCP_CLIENT_HEADER } from '../http/api-path.js';
import { REQUEST_ID_HEADER } from '../observability/request-id.js';
import { isLoopback } from './exposure.js';
import { Keyring } from './keys/keyring.service.js';

const CORS = {
  methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
  exposedHeaders: [
    ACTION_HEADER,
    MCP_CLIENT_HEADER,
    REQUEST_ID_HEADER,
    'content-disposition',
    'etag',
    'retry-after',
  ],
  maxAge: 600,
};

const hostUrlOf = ({ host = '' }: IncomingHttpHeaders): URL | null => URL.parse(`http://${host}`);

/** Keeps other sites' pages out: by Origin when they call us, by Host when they rebind their DNS. */
@Injectable()
export class OriginPolicy {
  private readonly publicUrl: URL | null;

  constructor(
    private readonly settings: Settings,
    private readonly keyring: Keyring,
  ) {
    this.publicUrl = URL.parse(settings.publicUrl ?? '');
  }

  enableCors(adapter: FastifyAdapter): void {
    if (this.settings.corsOrigins.length === 0) return;
    adapter.enableCors({ ...CORS, origin: (origin?: string) => this.isInvited(origin) });
  }

  checkHost(headers: IncomingHttpHeaders, needsKey: boolean): void {
    const target = hostUrlOf(headers);
    if (target && this.isOwnName(target.hostname, needsKey)) return;
    throw new PentimentoError(
      'FORBIDDEN',
      'The Host header does not name this service; call it by its address, or set PENTIMENTO_PUBLIC_URL to the URL that you use.',
    );
  }

  async checkOrigin(headers: IncomingHttpHeaders): Promise<void> {
    if (!this.isFromAnotherSite(headers) || (await this.isInvited(headers.origin))) return;
    throw new PentimentoError(
      'FORBIDDEN',
      'Pages from other origins may call this service only if it needs a key and PENTIMENTO_CORS_ORIGINS lists them.',
    );
  }

  /** Where no key is needed, any script on a listed site could read and delete everything. */
  private async isInvited(origin = ''): Promise<boolean> {
    return this.settings.corsOrigins.includes(origin) && this.keyring.requiresKey();
  }

  private isOwnName(name: string, needsKey: boolean): boolean {
    const { host } = this.settings;
    if ([this.publicUrl?.hostname, host.toLowerCase(), 'localhost'].includes(name)) return true;
    const address = name.replace(/^\[|\]$/g, '');
    if (isLoopback(host)) return isLoopback(address);
    // DNS rebinding needs a public DNS name and cannot supply a key, so the other cases are safe.
    return needsKey || isIP(address) !== 0 || !name.includes('.');
  }

  private isFromAnotherSite(headers: IncomingHttpHeaders): boolean {
    const { origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = headers;
    if (origin !== undefined) {
      return (
        URL.parse(origin)?.host !== hostUrlOf(headers)?.host && origin !== this.publicUrl?.origin
      );
    }
    // An <img> or a frame sends no Origin. Following a link to us is fine.
    return (site === 'cross-site' || site === 'same-site') && destination !== 'document';
  }
}
