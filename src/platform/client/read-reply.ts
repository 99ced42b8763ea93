import type { IncomingMessage } from 'node:http';
import { json as jsonOf } from 'node:stream/consumers';
import { PentimentoError } from '../errors/pentimento.error.js';
import type { ErrorReply } from '../http/reply.js';
import { isJsonObject } from '../text/json.js';

/** A response's JSON object. One of the service's error replies is thrown as the error it was. */
export async function readJson(response: IncomingMessage): Promise<object> {
  const json = await jsonOf(response).catch((error: unknown) => {
    if (!(error instanceof SyntaxError)) throw error;
  });
  if (!isJsonObject(json)) {
    throw new PentimentoError(
      'UNAVAILABLE',
      `The answer (HTTP ${response.statusCode ?? 0}) is not Pentimento's; check PENTIMENTO_URL.`,
    );
  }
  if (json.status === 'error') {
    const { code, error, details } = json as unknown as ErrorReply;
    throw new PentimentoError(code, error, details);
  }
  return json;
}
