import http from 'node:http';
import https from 'node:https';
import { codeOf, messageOf } from '../errors/failure.js';
import { PentimentoError } from '../errors/pentimento.error.js';
import {
  sendRequest,
  type Connection,
  type ResponseReader,
  type ServiceRequest,
} from './connection.js';

/** In place of the service's own advice, which is about a header. */
const KEY_ADVICE = '; set PENTIMENTO_API_KEY to a valid one.';

/** Reaches the service at `PENTIMENTO_URL`. */
export class RemoteConnection implements Connection {
  readonly isLocal = false;

  private readonly protocol: typeof http | typeof https;
  private readonly agent: http.Agent;

  constructor(
    private readonly url: string,
    private readonly apiKey: string | undefined,
  ) {
    this.protocol = url.startsWith('https:') ? https : http;
    this.agent = new this.protocol.Agent({ keepAlive: true });
  }

  async send<Result>(request: ServiceRequest, read: ResponseReader<Result>): Promise<Result> {
    const attempt = (): Promise<Result> => sendRequest((to) => this.open(to), request, read);
    try {
      // The server may close a kept connection just as we use it.
      return await attempt().catch((error: unknown) => {
        if (codeOf(error) === 'ECONNRESET') return attempt();
        throw error;
      });
    } catch (error) {
      if (error instanceof PentimentoError && error.code === 'UNAUTHENTICATED') {
        throw new PentimentoError(error.code, error.message.replace(/;.*/s, KEY_ADVICE));
      }
      if (error instanceof PentimentoError || request.signal?.aborted) throw error;
      throw new PentimentoError(
        'UNAVAILABLE',
        `The service at PENTIMENTO_URL (${this.url}) cannot be reached: ${messageOf(error)}.`,
      );
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private open({ path, ...options }: http.RequestOptions): http.ClientRequest {
    const request = this.protocol.request(`${this.url}${path ?? ''}`, {
      ...options,
      agent: this.agent,
    });
    if (this.apiKey) request.setHeader('authorization', `Bearer ${this.apiKey}`);
    return request;
  }
}
