import { Body, Controller, Delete, Get, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiTags } from '@nestjs/swagger';
import { NotForHeldKeys } from '../../platform/auth/not-for-held-keys.decorator.js';
import { API, SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { IterationParams } from '../../sessions/dto/iteration.dto.js';
import { ITERATION_ERRORS } from '../../sessions/session-errors.js';
import { IDEMPOTENCY_HEADER, IdempotencyKey } from '../recording/idempotency-key.js';
import {
  RerunBody,
  RerunDto,
  RerunListDto,
  RerunLookupBody,
  RerunLookupDto,
  RerunParams,
} from './rerun.dto.js';
import { RerunsService } from './reruns.service.js';

@ApiTags('Reruns')
@Controller()
export class RerunsController {
  constructor(private readonly reruns: RerunsService) {}

  @NotForHeldKeys("use the server's ComfyUI")
  @Post(`${SESSION_ROUTE}/iterations/:index/reruns`)
  @ApiOperation({
    summary: "Queue an iteration's graph in ComfyUI again, with changes",
    description:
      'It needs `PENTIMENTO_COMFYUI_URL`. Each result is recorded as a child of the iteration.',
  })
  @ApiHeader(IDEMPOTENCY_HEADER)
  @ApiSuccess(RerunDto, 'The rerun, with all of its runs queued.', HttpStatus.ACCEPTED)
  @ApiErrors(...ITERATION_ERRORS, 'CONFLICT')
  startRerun(
    @Param() { sessionId, index }: IterationParams,
    @Body() body: RerunBody,
    @IdempotencyKey() idempotencyKey: string | undefined,
  ): Promise<RerunDto> {
    return this.reruns.start(sessionId, index, body, idempotencyKey);
  }

  @NotForHeldKeys("use the server's ComfyUI")
  @Get(`${API}/reruns`)
  @ApiOperation({ summary: 'List the reruns that are under way' })
  @ApiSuccess(RerunListDto, 'The reruns.')
  @ApiErrors()
  listReruns(): Promise<RerunListDto> {
    return this.reruns.listUnderWay();
  }

  @NotForHeldKeys("use the server's ComfyUI")
  @Get(`${API}/reruns/:id`)
  @ApiOperation({ summary: "Read a rerun's progress and results" })
  @ApiSuccess(RerunDto, 'The rerun.')
  @ApiErrors('NOT_FOUND')
  getRerun(@Param() { id }: RerunParams): Promise<RerunDto> {
    return this.reruns.get(id);
  }

  @NotForHeldKeys("use the server's ComfyUI")
  @Delete(`${API}/reruns/:id`)
  @ApiOperation({ summary: 'Cancel a rerun', description: 'The finished pictures are kept.' })
  @ApiSuccess(RerunDto, 'The rerun.')
  @ApiErrors('NOT_FOUND')
  cancelRerun(@Param() { id }: RerunParams): Promise<RerunDto> {
    return this.reruns.cancel(id);
  }

  @Post(`${API}/rerun-lookups`)
  @ApiOperation({
    summary: 'Ask which pictures reruns have recorded',
    description:
      "A watch of ComfyUI's output folder asks this, so as not to import them a second time.",
  })
  @ApiSuccess(RerunLookupDto, 'Those that are recorded.')
  @ApiErrors()
  lookUpResults(@Body() { imageHashes }: RerunLookupBody): Promise<RerunLookupDto> {
    return this.reruns.lookUp(imageHashes);
  }
}
