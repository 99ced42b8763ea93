// The examples that write use a session of their own, so that trying them spoils nothing.
import type { OpenAPIObject } from '@nestjs/swagger';

export const SANDBOX = 'swagger-sandbox';

interface SwaggerRequest {
  url: string;
  headers: Record<string, string>;
}

export function writingToSandbox(document: OpenAPIObject): OpenAPIObject {
  for (const { post, put, patch, delete: remove } of Object.values(document.paths)) {
    for (const parameter of [post, put, patch, remove].flatMap((each) => each?.parameters ?? [])) {
      if ('name' in parameter && parameter.in === 'path' && parameter.name === 'sessionId') {
        parameter.schema = { ...parameter.schema, example: SANDBOX };
      }
    }
  }
  return document;
}

/**
 * Makes the iterations and the label that the examples name, before a request that needs them.
 * Its text is sent to the browser and run there, so it can use nothing else of this file.
 */
export async function makeSandbox(request: SwaggerRequest): Promise<SwaggerRequest> {
  const [session] = /^.*\/sessions\/swagger-sandbox(?![^/?])/.exec(request.url) ?? [];
  const { Authorization: authorization } = request.headers;
  const headers = { 'content-type': 'application/json', ...(authorization && { authorization }) };
  if (!session || (await fetch(session, { headers })).status !== 404) return request;

  const send = (method: string, path: string, body: object): Promise<Response> =>
    fetch(session + path, { method, headers, body: JSON.stringify(body) });
  for (const weather of ['clear day', 'sunset', 'fog', 'rain', 'snow']) {
    const prompt = `a harbour, ${weather}`;
    await send('POST', '/iterations', { prompt, dimensions: { width: 768, height: 512 } });
  }
  await send('PUT', '/labels/client-pick', { iterationIndex: 2 });
  return request;
}
