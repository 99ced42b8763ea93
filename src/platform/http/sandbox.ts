// The examples that write use a session of their own, so that trying them spoils nothing.
import type { OpenAPIObject } from '@nestjs/swagger';

export const SANDBOX = 'swagger-sandbox';

interface SwaggerRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
}

declare function confirm(question: string): boolean;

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
 * Runs before each request of Swagger UI. It makes the iterations and the label that the examples
 * name, and asks before a deletion that has no sandbox. Its text is sent to the browser and run
 * there, so it can use nothing else of this file.
 */
export async function prepareExample(request: SwaggerRequest): Promise<SwaggerRequest> {
  const [, api, path = ''] = /^(.*\/api\/v1)(\/[^?]*)/.exec(request.url) ?? [];
  if (request.method === 'DELETE' && !path.startsWith('/sessions/')) {
    if (!confirm(`DELETE ${path} acts on your real library. Send it?`))
      throw new Error('Not sent.');
  }
  // No action has the example's id, so it stands for one that is made here to be undone.
  const isUndo = path === '/activity/0/undo';
  if (!isUndo && !/^\/sessions\/swagger-sandbox(\/|$)/.test(path)) return request;

  const access = Object.entries(request.headers).filter(([name]) =>
    /^(authorization|pentimento-namespace)$/i.test(name),
  );
  const headers = { 'content-type': 'application/json', ...Object.fromEntries(access) };
  const send = (method: string, route: string, body?: object): Promise<Response> =>
    fetch(`${api}${route}`, { method, headers, body: JSON.stringify(body) });
  const session = '/sessions/swagger-sandbox';
  const record = (prompt: string): Promise<Response> =>
    send('POST', `${session}/iterations`, { prompt, dimensions: { width: 768, height: 512 } });
  if ((await send('GET', session)).status === 404) {
    for (const sky of ['noon', 'sunset', 'fog', 'rain', 'snow']) await record(`a harbour, ${sky}`);
    await send('PUT', `${session}/labels/client-pick`, { iterationIndex: 2 });
  }
  if (!isUndo) return request;

  await record('a harbour, to be undone');
  const activity = await send('GET', '/activity?sessionId=swagger-sandbox&limit=1');
  const { data } = (await activity.json()) as { data?: { items: { id: number }[] } };
  return Object.assign(request, { url: `${api}/activity/${data?.items[0]?.id ?? 0}/undo` });
}
