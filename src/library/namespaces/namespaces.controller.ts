import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { NotForHeldKeys } from '../../platform/auth/not-for-held-keys.decorator.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { PageQuery } from '../../platform/http/pagination.js';
import { NamespaceDto, NamespacePageDto, NamespaceParams } from './namespace.dto.js';
import { NamespacesService } from './namespaces.service.js';

@ApiTags('Applications')
@NotForHeldKeys('list or remove namespaces')
@Controller(`${API}/namespaces`)
export class NamespacesController {
  constructor(private readonly namespaces: NamespacesService) {}

  @Get()
  @ApiOperation({ summary: 'List the namespaces by name, with their sizes' })
  @ApiSuccess(NamespacePageDto, 'A page of those that have a session, a key or a folder.')
  @ApiErrors()
  listNamespaces(@Query() query: PageQuery): Promise<NamespacePageDto> {
    return this.namespaces.list(query);
  }

  @Delete(':name')
  @ApiOperation({
    summary: 'Remove a namespace for good',
    description: 'Its trash and its activity go too, and its keys are revoked.',
  })
  @ApiSuccess(NamespaceDto, 'The namespace as it was.')
  @ApiErrors('NOT_FOUND')
  removeNamespace(@Param() { name }: NamespaceParams): Promise<NamespaceDto> {
    return this.namespaces.remove(name);
  }
}
