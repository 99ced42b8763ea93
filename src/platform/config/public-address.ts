import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { AddressInfo } from 'node:net';
import { currentNamespace, DEFAULT_NAMESPACE } from '../namespaces/namespace.js';
import { Settings } from './settings.js';

const WILDCARDS = ['0.0.0.0', '::'];

/** Where callers reach this service, for the links in its replies. */
@Injectable()
export class PublicAddress {
  private bound?: AddressInfo;

  constructor(
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  /** None from a background owner, which has no port, or in a namespace that the page would not show. */
  pageLink(path: string): string | undefined {
    const isShown = this.boundAddress() && currentNamespace() === DEFAULT_NAMESPACE;
    return isShown ? this.link(path) : undefined;
  }

  /** A URL, or just the path when the service cannot know the name by which it is reached. */
  link(path: string): string {
    if (this.settings.publicUrl) return this.settings.publicUrl + path;
    const bound = this.boundAddress();
    return bound && !WILDCARDS.includes(bound.address) ? originOf(bound) + path : path;
  }

  private boundAddress(): AddressInfo | undefined {
    return (this.bound ??=
      (this.host.httpAdapter.getHttpServer().address() as AddressInfo | null) ?? undefined);
  }
}

export function originOf({ address, family, port }: AddressInfo): string {
  if (WILDCARDS.includes(address)) return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}
