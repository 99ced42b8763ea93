import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Public } from '../../platform/auth/public.decorator.js';
import { sendPicture } from '../../platform/http/send-picture.js';
import { TextField } from '../../platform/input/fields.js';
import { IterationParams } from '../dto/iteration.dto.js';
import { DragLinksService } from './drag-links.service.js';

class DragLinkParams extends IterationParams {
  @TextField({ maxLength: 100 })
  token!: string;

  /** The page that fetches the picture names its file after this. */
  @TextField({ maxLength: 1024 })
  name!: string;
}

@ApiExcludeController()
@Controller('drag/:sessionId/:index')
export class DragLinksController {
  constructor(private readonly links: DragLinksService) {}

  @Get()
  getToken(@Param() { sessionId, index }: IterationParams): Promise<string> {
    return this.links.tokenFor(sessionId, index);
  }

  @Get(':token/:name')
  @Public({ allowsAnyOrigin: true })
  async getOriginal(
    @Param() { sessionId, index, token }: DragLinkParams,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const picture = await this.links.open(sessionId, index, token);
    await sendPicture(reply.header('access-control-allow-origin', '*'), picture);
  }
}
