import {
  Body,
  Controller,
  Delete,
  Get,
  HttpStatus,
  Param,
  Patch,
  Post,
  Query,
} from '@nestjs/common';
import { ApiBody, ApiOperation, ApiTags } from '@nestjs/swagger';
import { API } from '../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../platform/http/api-reply.js';
import { PermanenceQuery } from './activity/activity.dto.js';
import {
  CreateSessionBody,
  RenameSessionBody,
  SessionDto,
  SessionPageDto,
  SessionParams,
  SessionsQuery,
  toSessionDto,
  toSessionPageDto,
} from './dto/session.dto.js';
import { SessionsService } from './sessions.service.js';

@ApiTags('Sessions')
@Controller(`${API}/sessions`)
export class SessionsController {
  constructor(private readonly sessions: SessionsService) {}

  @Post()
  @ApiOperation({ summary: 'Create a session' })
  @ApiBody({ type: CreateSessionBody, examples: { named: { value: { name: 'Album cover' } } } })
  @ApiSuccess(SessionDto, 'The new session.', HttpStatus.CREATED)
  @ApiErrors('CONFLICT')
  async createSession(@Body() body: CreateSessionBody): Promise<SessionDto> {
    return toSessionDto(await this.sessions.create(body));
  }

  @Get()
  @ApiOperation({ summary: 'List the sessions, last updated first' })
  @ApiSuccess(SessionPageDto, 'A page of sessions.')
  @ApiErrors()
  async listSessions(@Query() query: SessionsQuery): Promise<SessionPageDto> {
    return toSessionPageDto(await this.sessions.list(query));
  }

  @Get(':sessionId')
  @ApiOperation({ summary: 'Read a session' })
  @ApiSuccess(SessionDto, 'The session.')
  @ApiErrors('SESSION_NOT_FOUND')
  async getSession(@Param() { sessionId }: SessionParams): Promise<SessionDto> {
    return toSessionDto(await this.sessions.get(sessionId));
  }

  @Patch(':sessionId')
  @ApiOperation({
    summary: 'Rename a session, or replace its metadata',
    description: 'Its id stays the same.',
  })
  @ApiSuccess(SessionDto, 'The renamed session.')
  @ApiErrors('SESSION_NOT_FOUND')
  async renameSession(
    @Param() { sessionId }: SessionParams,
    @Body() body: RenameSessionBody,
  ): Promise<SessionDto> {
    return toSessionDto(await this.sessions.change(sessionId, body));
  }

  @Delete(':sessionId')
  @ApiOperation({
    summary: 'Delete a session',
    description: 'It goes to the trash, with its iterations and their images.',
  })
  @ApiSuccess(SessionDto, 'The session as it was.')
  @ApiErrors('SESSION_NOT_FOUND')
  async deleteSession(
    @Param() { sessionId }: SessionParams,
    @Query() { permanent }: PermanenceQuery,
  ): Promise<SessionDto> {
    return toSessionDto(await this.sessions.delete(sessionId, permanent));
  }
}
