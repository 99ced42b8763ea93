import { Body, Controller, Delete, Get, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../../platform/auth/caller.js';
import { NotForHeldKeys } from '../../platform/auth/not-for-held-keys.decorator.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import {
  FolderBody,
  FolderDto,
  FolderListDto,
  FolderParams,
  OutputFolderListDto,
} from './folder.dto.js';
import { FoldersService } from './folders.service.js';

@ApiTags('Folders')
@NotForHeldKeys("use the server's folders")
@Controller(`${API}/folders`)
export class FoldersController {
  constructor(private readonly folders: FoldersService) {}

  @Get()
  @ApiOperation({ summary: 'List the watched folders' })
  @ApiSuccess(FolderListDto, 'Each folder, with its state.')
  @ApiErrors()
  async listFolders(): Promise<FolderListDto> {
    return { items: await this.folders.list() };
  }

  @Get('offers')
  @ApiOperation({ summary: "Find the generators' output folders on the service's machine" })
  @ApiSuccess(OutputFolderListDto, 'Those that were found; none for a read-only key.')
  @ApiErrors()
  async listOffers(@CurrentCaller() caller: Caller): Promise<OutputFolderListDto> {
    return { items: await this.folders.offers(caller) };
  }

  @Post()
  @ApiOperation({
    summary: 'Watch a folder, also after a restart',
    description:
      'It must be one of the offers, or lie under `PENTIMENTO_IMPORT_ROOTS`. Adding it again changes how it is split.',
  })
  @ApiSuccess(FolderDto, 'The folder.', HttpStatus.CREATED)
  @ApiErrors('CONFLICT')
  addFolder(@Body() body: FolderBody, @CurrentCaller() caller: Caller): Promise<FolderDto> {
    return this.folders.add(body, caller);
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Stop watching a folder', description: 'What was imported stays.' })
  @ApiSuccess(FolderDto, 'The folder as it was.')
  @ApiErrors('NOT_FOUND')
  removeFolder(@Param() { id }: FolderParams): Promise<FolderDto> {
    return this.folders.remove(id);
  }
}
