import { Injectable } from '@nestjs/common';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { Settings } from '../config/settings.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import { isLoopback } from './exposure.js';

const parseUrl = (text: string): URL | undefined =>
  URL.canParse(text) ? new URL(text) : undefined;
const hostUrlOf = ({ host = '' }: IncomingHttpHeaders): URL | undefined =>
  parseUrl(`http://${host}`);

/** Keeps other sites' pages out: by Origin when they call us, by Host when they rebind their DNS. */
@Injectable()
export class OriginPolicy {
  private readonly publicUrl: URL | undefined;

  constructor(private readonly settings: Settings) {
    this.publicUrl = parseUrl(settings.publicUrl ?? '');
  }

  checkHost(headers: IncomingHttpHeaders, needsKey: boolean): void {
    const target = hostUrlOf(headers);
    if (target && this.isOwnName(target.hostname, needsKey)) return;
    throw new PentimentoError(
      'FORBIDDEN',
      'The Host header does not name this service; call it by its address, or set PENTIMENTO_PUBLIC_URL to the URL that you use.',
    );
  }

  checkOrigin(headers: IncomingHttpHeaders): void {
    if (this.isFromAnotherSite(headers)) {
      throw new PentimentoError('FORBIDDEN', 'Pages from other origins may not call this service.');
    }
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
        parseUrl(origin)?.host !== hostUrlOf(headers)?.host && origin !== this.publicUrl?.origin
      );
    }
    // An <img> or a frame sends no Origin. Following a link to us is fine.
    return (site === 'cross-site' || site === 'same-site') && destination !== 'document';
  }
}
