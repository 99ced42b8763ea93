import { Injectable } from '@nestjs/common';
import { toPublicError } from '../platform/common/public-error.js';
import type { Handlers } from './protocol/handlers.js';
import { RpcError } from './protocol/rpc.error.js';
import { CompletionsService } from './resources/completions.service.js';
import { ResourcesService } from './resources/resources.service.js';
import { TEMPLATES } from './resources/templates.js';
import { ToolRegistry } from './tool-registry.service.js';
import type { ClientContext } from './tool.js';

@Injectable()
export class HandlersFactory {
  constructor(
    private readonly toolRegistry: ToolRegistry,
    private readonly resources: ResourcesService,
    private readonly completions: CompletionsService,
  ) {}

  handlersFor(client: ClientContext): Handlers {
    return {
      listTools: () => ({ tools: this.toolRegistry.definitions }),
      callTool: (call, control) => this.toolRegistry.call(call, { ...client, ...control }),
      listResources: (cursor) => this.resources.list(cursor).catch(throwRpcError),
      listTemplates: () => ({ resourceTemplates: Object.values(TEMPLATES) }),
      readResource: (uri) =>
        this.resources.read(uri).catch((error: unknown) => throwRpcError(error, uri)),
      complete: (question) => this.completions.complete(question).catch(throwRpcError),
    };
  }
}

function throwRpcError(error: unknown, uri?: string): never {
  throw RpcError.from(toPublicError(error), uri);
}
