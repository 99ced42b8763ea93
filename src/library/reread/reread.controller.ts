import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiTags } from '@nestjs/swagger';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../../sessions/session-errors.js';
import { RereadBody, RereadDto } from './reread.dto.js';
import { RereadService } from './reread.service.js';

@ApiTags('Iterations')
@Controller(`${SESSION_ROUTE}/rereads`)
export class RereadController {
  constructor(private readonly rereads: RereadService) {}

  @Post()
  @ApiOperation({
    summary: "Read stored files again with today's readers",
    description:
      'It shows what would change, and changes it on `apply`. It never changes a field that was given, or a parent. It is safe to repeat.',
  })
  @ApiBody({ type: RereadBody, examples: { show: { value: { apply: false } } } })
  @ApiSuccess(RereadDto, 'What changed, or would.')
  @ApiErrors(...ITERATION_ERRORS)
  reread(@Param() { sessionId }: SessionParams, @Body() body: RereadBody): Promise<RereadDto> {
    return this.rereads.reread(sessionId, body);
  }
}
