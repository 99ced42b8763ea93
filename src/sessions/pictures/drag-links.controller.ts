import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Caller, CurrentCaller } from '../../platform/auth/caller.js';
import { Public } from '../../platform/auth/access.decorators.js';
import { sendPicture } from '../../platform/http/send-picture.js';
import { TextField } from '../../platform/input/fields.js';
import { IterationParams } from '../dto/iteration.dto.js';
import { IterationPicturesService } from './iteration-pictures.service.js';
import { SignedLinks } from './signed-links.service.js';

const LIFETIME_SECONDS = 300;

class DragLinkParams extends IterationParams {
  @TextField({ maxLength: 300 })
  token!: string;

  /** The page that fetches the picture names its file after this. */
  @TextField({ maxLength: 1024 })
  name!: string;
}

/** Signed links that end in a file's name, for the page that a thumbnail is dropped on. */
@ApiExcludeController()
@Controller('drag/:sessionId/:index')
export class DragLinksController {
  constructor(
    private readonly links: SignedLinks,
    private readonly pictures: IterationPicturesService,
  ) {}

  @Get()
  async getToken(
    @Param() place: IterationParams,
    @CurrentCaller() caller: Caller,
  ): Promise<string | undefined> {
    const { tag } = await this.pictures.get(place.sessionId, place.index);
    return this.links.signing(caller, LIFETIME_SECONDS, () => this.links.signatureOf(place, tag));
  }

  @Get(':token/:name')
  @Public({ allowsAnyOrigin: true })
  async getOriginal(
    @Param() { sessionId, index, token }: DragLinkParams,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const picture = await this.links.open(token, { sessionId, index });
    await sendPicture(reply.header('access-control-allow-origin', '*'), picture);
  }
}
