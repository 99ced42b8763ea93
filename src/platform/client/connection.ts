import { randomUUID } from 'node:crypto';
import type { ClientRequest, IncomingMessage, RequestOptions } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { NAMESPACE_HEADER, RUN_HEADER } from '../http/api-path.js';

export interface ServiceRequest {
  method: string;
  path: string;
  headers?: Record<string, string>;
  /** A stream is given as a function, since each attempt needs a new one. */
  body?: Buffer | string | (() => Readable);
  signal?: AbortSignal;
}

/** Reads a response to its end. When the service dies part way, it is called again on a new one. */
export type ResponseReader<Result> = (response: IncomingMessage) => Promise<Result>;

/** A connection to the service. Requests may be retried, so they must be idempotent. */
export interface Connection {
  /** Whether the service runs as this user on this machine, and so can read our paths. */
  readonly isLocal: boolean;
  send<Result>(request: ServiceRequest, read: ResponseReader<Result>): Promise<Result>;
  close(): void;
}

/** The same connection, on which every request has these headers. */
export function withHeaders(connection: Connection, headers: Record<string, string>): Connection {
  return {
    isLocal: connection.isLocal,
    send: (request, read) =>
      connection.send({ ...request, headers: { ...headers, ...request.headers } }, read),
    close: () => {
      connection.close();
    },
  };
}

/** The same connection, whose writes all make one action. */
export function asOneAction(connection: Connection): Connection {
  return withHeaders(connection, { [RUN_HEADER]: randomUUID() });
}

export function withNamespace(connection: Connection, namespace: string): Connection {
  return withHeaders(connection, { [NAMESPACE_HEADER]: namespace });
}

export function sendRequest<Result>(
  open: (options: RequestOptions) => ClientRequest,
  { body, ...options }: ServiceRequest,
  read: ResponseReader<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const request = open(options)
      .on('error', reject)
      .on('response', (response) => {
        read(response).then(resolve, reject);
      });
    if (typeof body !== 'function') request.end(body);
    else {
      pipeline(body(), request, (error) => {
        if (error) reject(error);
      });
    }
  });
}
