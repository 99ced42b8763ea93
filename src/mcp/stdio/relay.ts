import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { CallToolResult, Progress, Result, Tool } from '@modelcontextprotocol/sdk/types.js';
import { createParser } from 'eventsource-parser';
import type { ImageMode } from '../../comparison/image-mode.js';
import { saveIteration, type IterationFile } from '../../library/recipes/save-iteration.js';
import { asOneAction, withHeaders, type Connection } from '../../platform/client/connection.js';
import { readJson } from '../../platform/client/read-reply.js';
import type { Settings } from '../../platform/config/settings.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { MCP_CLIENT_HEADER } from '../../platform/http/api-path.js';
import { isLocked } from '../../platform/owner/folder-locks.js';
import type { CallControl, Handler, McpRequest, ToolCall } from '../protocol/handler.js';
import { RpcError } from '../protocol/rpc.error.js';
import { TEMPLATES } from '../resources/templates.js';
import { errorResult, successResult } from '../results.js';
import { prepareCall } from './prepare-call.js';

/** Generated from the tools, so that a host has its list without waiting for the service. */
const DEFINITIONS = new URL('../tool-definitions.json', import.meta.url);

export interface RelayOptions {
  images: ImageMode;
  settings: Settings;
}

/** Answers what never changes, and passes the rest on to the service. */
export function relayTo(service: Connection, { images, settings }: RelayOptions): Handler {
  const { fetchHosts, comfyUiUrl, dataDir } = settings;
  // By this the service knows which actions are ours to undo.
  const connection = withHeaders(service, { [MCP_CLIENT_HEADER]: randomUUID() });
  const tools = (JSON.parse(readFileSync(DEFINITIONS, 'utf8')) as Tool[]).filter(
    ({ name }) => name !== 'rerun-iteration' || comfyUiUrl,
  );
  const ask = (request: McpRequest): Promise<Result> =>
    forward<Result>(connection, images, request).catch((error: unknown) => {
      throw error instanceof PentimentoError ? RpcError.from(error) : error;
    });

  async function callTool(call: ToolCall, control: CallControl): Promise<CallToolResult> {
    const params = await prepareCall(call, { isLocal: connection.isLocal, fetchHosts });
    if (params.name === 'import-images' && !connection.isLocal) {
      const { uploadImages } = await import('./upload-images.js');
      return uploadImages(connection, params, control);
    }
    const request = { method: 'tools/call', params } as const;
    const result = await forward<CallToolResult>(asOneAction(connection), images, request, control);
    return params.name === 'save-iteration' ? saveFile(connection, params, result) : result;
  }

  return async (request, control) => {
    switch (request.method) {
      case 'tools/list':
        // A service that someone else started has settings of its own, and so may have other tools.
        if (connection.isLocal && !isLocked(dataDir, 'serve')) return { tools };
        return ask(request).catch(() => ({ tools }));
      case 'tools/call':
        return callTool(request.params, control).catch((error: unknown) => {
          if (error instanceof PentimentoError) return errorResult(error);
          throw error;
        });
      case 'resources/templates/list':
        return { resourceTemplates: Object.values(TEMPLATES) };
      default:
        return ask(request);
    }
  };
}

type Answer<Data> = { result: Data } | { error: RpcError };

/**
 * Has the service's own MCP endpoint answer a request. It is stateless, so it needs no handshake.
 * The signal drops the connection, which cancels the call on whichever replica has it.
 */
async function forward<Data>(
  connection: Connection,
  images: ImageMode,
  { method, params }: McpRequest,
  { signal, onProgress }: Partial<CallControl> = {},
): Promise<Data> {
  const _meta = onProgress && { progressToken: 1 };
  const answer = (await connection.send(
    {
      method: 'POST',
      path: `/mcp?images=${images}`,
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      // Our client's `_meta` is replaced, as it may name a revision that this request is not in.
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
      signal,
    },
    (response) =>
      onProgress && response.headers['content-type']?.startsWith('text/event-stream')
        ? readEvents(response, onProgress)
        : readJson(response),
  )) as Answer<Data>;
  if ('result' in answer) return answer.result;
  throw new RpcError(answer.error.code, answer.error.message, answer.error.data);
}

async function readEvents(
  response: IncomingMessage,
  onProgress: (progress: Progress) => void,
): Promise<object> {
  let answer: object | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const message = JSON.parse(data) as { method?: string; params: Progress };
      if (message.method === 'notifications/progress') onProgress(message.params);
      else answer = message;
    },
  });
  for await (const text of response.setEncoding('utf8')) parser.feed(text as string);
  if (answer) return answer;
  throw new PentimentoError('UNAVAILABLE', 'The service stopped before it answered; try again.');
}

/** Finishes `save-iteration`: writes the file that the service's result links to. */
async function saveFile(
  connection: Connection,
  call: ToolCall,
  linked: CallToolResult,
): Promise<CallToolResult> {
  const [block] = linked.content;
  if (linked.isError || block?.type !== 'text') return linked;
  const saveTo = call.arguments?.saveTo;
  if (typeof saveTo !== 'string') {
    throw invalid('Give saveTo, the file or folder to write to.');
  }
  const { sessionId, index, format } = (JSON.parse(block.text) as { data: IterationFile }).data;
  const file = { sessionId, index, format };
  const path = await saveIteration(connection, file, saveTo);
  return successResult({ data: { ...file, path } }, false);
}
