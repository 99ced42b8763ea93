import { Controller, Get, HttpStatus, Param, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiPicture, ApiSuccess } from '../../platform/http/api-reply.js';
import { sendPicture } from '../../platform/http/send-picture.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../../sessions/session-errors.js';
import { ManyDto, ManyQuery, SheetQuery } from './many.dto.js';
import { ManyService } from './many.service.js';
import { SheetsService } from './sheets.service.js';

const ERRORS = [
  ...ITERATION_ERRORS,
  'EMPTY_SESSION',
  'INVALID_KEYWORD',
  'NO_MATCH',
  'SAME_ITERATION',
] as const;

@ApiTags('Comparison')
@Controller(`${SESSION_ROUTE}/compare/many`)
export class ManyController {
  constructor(
    private readonly many: ManyService,
    private readonly sheets: SheetsService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Compare 2 to 16 iterations by what varies among them' })
  @ApiSuccess(ManyDto, 'The iterations, each with its values for what varies.')
  @ApiErrors(...ERRORS)
  async compareMany(
    @Param() { sessionId }: SessionParams,
    @Query() { reference }: ManyQuery,
  ): Promise<ManyDto> {
    return this.many.present(await this.many.lineUp(sessionId, reference));
  }

  @Get('image')
  @ApiOperation({ summary: 'Draw them as a sheet, captioned with what varies' })
  @ApiPicture('The sheet.', ['image/png'])
  @ApiErrors(...ERRORS)
  async drawSheet(
    @Param() { sessionId }: SessionParams,
    @Query() { reference, caption = [] }: SheetQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const lineup = await this.many.lineUp(sessionId, reference);
    await sendPicture(reply, this.sheets.sheet(lineup, [caption].flat()));
  }

  @Get('html')
  @ApiOperation({ summary: 'Download them as one HTML file with a slider, which opens offline' })
  @ApiResponse({
    status: HttpStatus.OK,
    description: 'The file.',
    content: { 'text/html': { schema: { type: 'string' } } },
  })
  @ApiErrors(...ERRORS)
  async downloadPage(
    @Param() { sessionId }: SessionParams,
    @Query() { reference, caption = [] }: SheetQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const lineup = await this.many.lineUp(sessionId, reference);
    const page = await this.sheets.page(lineup, [caption].flat());
    await reply
      .type('text/html; charset=utf-8')
      .header('content-disposition', `attachment; filename="${sessionId}-comparison.html"`)
      .send(page);
  }
}
