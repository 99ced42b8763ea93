import { createServer, request as httpRequest } from 'node:http';
import type { Socket } from 'node:net';
import { duplexPair } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { trustAsLocal } from '../../platform/auth/caller.js';
import {
  type Connection,
  type ResponseReader,
  sendRequest,
  type ServiceRequest,
} from '../../platform/client/connection.js';
import { NAMESPACE_HEADER } from '../../platform/http/api-path.js';
import { currentNamespace } from '../../platform/namespaces/namespace.js';

/** Lets the service call its own API in memory, so that it watches a folder just as the command does. */
@Injectable()
export class OwnConnection implements Connection {
  readonly isLocal = true;
  private readonly server = createServer({ requestTimeout: 0 }, (request, response) => {
    this.host.httpAdapter.getInstance().routing(request, response);
  });

  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  async send<Result>(request: ServiceRequest, read: ResponseReader<Result>): Promise<Result> {
    await this.host.httpAdapter.getInstance().ready();
    const [near, far] = duplexPair();
    trustAsLocal(far as Socket);
    this.server.emit('connection', far);
    try {
      return await sendRequest(
        (to) => httpRequest({ ...to, createConnection: () => near }),
        { ...request, headers: { [NAMESPACE_HEADER]: currentNamespace(), ...request.headers } },
        read,
      );
    } finally {
      far.destroy();
    }
  }

  close(): void {
    // Each request ends its own connection.
  }
}
