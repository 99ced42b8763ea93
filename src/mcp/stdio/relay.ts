import { readFileSync } from 'node:fs';
import type { CallToolResult, Tool as ToolDefinition } from '@modelcontextprotocol/sdk/types.js';
import type { Connection } from '../../platform/client/connection.js';
import type { ImageMode } from '../../platform/common/image-mode.js';
import { PentimentoError } from '../../platform/common/pentimento.error.js';
import { errorResult } from '../error-result.js';
import type { Handlers } from '../protocol/handlers.js';
import { RpcError } from '../protocol/rpc.error.js';
import { TEMPLATES } from '../resources/templates.js';
import { forward } from './forward.js';
import { prepareCall } from './prepare-call.js';

/** Generated from the tools, so that a host has its list without waiting for the service. */
const DEFINITIONS = new URL('../tool-definitions.json', import.meta.url);

export interface RelayOptions {
  images: ImageMode;
  fetchHosts: readonly string[];
}

/** Answers what never changes, and passes the rest on to the service. */
export function relayTo(connection: Connection, { images, fetchHosts }: RelayOptions): Handlers {
  const tools = JSON.parse(readFileSync(DEFINITIONS, 'utf8')) as ToolDefinition[];
  const ask = <Result>(method: string, params: object): Promise<Result> =>
    forward<Result>(connection, images, { method, params }).catch((error: unknown) => {
      throw error instanceof PentimentoError ? RpcError.from(error) : error;
    });

  return {
    listTools: () => ({ tools }),
    async callTool(call, control) {
      try {
        const params = await prepareCall(call, { isLocal: connection.isLocal, fetchHosts });
        if (params.name === 'import-images' && !connection.isLocal) {
          const { uploadImages } = await import('./upload-images.js');
          return await uploadImages(connection, params, control);
        }
        const request = { method: 'tools/call', params };
        return await forward<CallToolResult>(connection, images, request, control);
      } catch (error) {
        if (error instanceof PentimentoError) return errorResult(error);
        throw error;
      }
    },
    listResources: (cursor) => ask('resources/list', { cursor }),
    listTemplates: () => ({ resourceTemplates: Object.values(TEMPLATES) }),
    readResource: (uri) => ask('resources/read', { uri }),
    complete: (question) => ask('completion/complete', question),
  };
}
