import { Injectable } from '@nestjs/common';
import { toPublicError } from '../common/public-error.js';
import type { Handlers } from './protocol/handlers.js';
import { RpcError } from './protocol/rpc.error.js';
import { CompletionsService } from './resources/completions.service.js';
import { ResourcesService } from './resources/resources.service.js';
import { TEMPLATES } from './resources/templates.js';
import type { ClientContext } from './tool.js';
import { Toolbox } from './toolbox.service.js';

@Injectable()
export class Gateway {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly resources: ResourcesService,
    private readonly completions: CompletionsService,
  ) {}

  handlersFor(client: ClientContext): Handlers {
    return {
      listTools: () => ({ tools: this.toolbox.definitions }),
      callTool: (call, control) => this.toolbox.call(call, { ...client, ...control }),
      listResources: (cursor) => this.resources.list(cursor).catch(refuse),
      listTemplates: () => ({ resourceTemplates: Object.values(TEMPLATES) }),
      readResource: (uri) => this.resources.read(uri).catch((error: unknown) => refuse(error, uri)),
      complete: (question) => this.completions.complete(question).catch(refuse),
    };
  }
}

function refuse(error: unknown, uri?: string): never {
  throw RpcError.from(toPublicError(error), uri);
}
