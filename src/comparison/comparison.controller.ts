import { Controller, Get, HttpStatus, Param, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { SESSION_ROUTE } from '../platform/http/api-path.js';
import { ApiErrors, ApiPicture, ApiSuccess } from '../platform/http/api-reply.js';
import { sendPicture } from '../platform/http/send-picture.js';
import { SessionParams } from '../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../sessions/session-errors.js';
import { ComparisonService } from './comparison.service.js';
import { CompareQuery, ComparisonDto, PairQuery, PictureQuery } from './dto/comparison.dto.js';
import { VisualDto } from './dto/visual.dto.js';
import { ManyDto, ManyQuery, SheetQuery } from './many/many.dto.js';
import { ManyService } from './many/many.service.js';
import { SheetsService } from './many/sheets.service.js';
import { sendComparison } from './send-comparison.js';
import { VisualService } from './visual.service.js';

const ERRORS = [...ITERATION_ERRORS, 'SAME_ITERATION', 'NOT_FOUND', 'UNSUPPORTED_IMAGE'] as const;
const MANY_ERRORS = [
  ...ITERATION_ERRORS,
  'EMPTY_SESSION',
  'INVALID_KEYWORD',
  'NO_MATCH',
  'SAME_ITERATION',
] as const;

@ApiTags('Comparison')
@Controller(`${SESSION_ROUTE}/compare`)
export class ComparisonController {
  constructor(
    private readonly comparisons: ComparisonService,
    private readonly visuals: VisualService,
    private readonly many: ManyService,
    private readonly sheets: SheetsService,
  ) {}

  @Get()
  @ApiOperation({
    summary: 'Compare two iterations side-by-side (A/B comparison)',
    description: 'Both iterations, and what changed from the first to the second. Changes nothing.',
  })
  @ApiSuccess(ComparisonDto, 'The two iterations and their differences.')
  @ApiErrors(...ERRORS)
  async compareIterations(
    @Param() { sessionId }: SessionParams,
    @Query() query: CompareQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const pair = await this.comparisons.getPair(sessionId, query);
    await sendComparison(reply, await this.comparisons.compare(pair, query));
  }

  @Get('visual')
  @ApiOperation({ summary: 'Measure how two pictures differ' })
  @ApiSuccess(VisualDto, 'The pixel figures and the changed regions.')
  @ApiErrors(...ERRORS)
  async comparePixels(
    @Param() { sessionId }: SessionParams,
    @Query() query: PairQuery,
  ): Promise<VisualDto> {
    return this.visuals.measure(await this.comparisons.getPair(sessionId, query));
  }

  @Get('image')
  @ApiOperation({ summary: 'Draw how two pictures differ' })
  @ApiPicture('A heat map of the change, or the two pictures side by side.', ['image/png'])
  @ApiErrors(...ERRORS)
  async drawComparison(
    @Param() { sessionId }: SessionParams,
    @Query() query: PictureQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const pair = await this.comparisons.getPair(sessionId, query);
    await sendPicture(reply, this.visuals.picture(pair, query.mode));
  }

  @Get('many')
  @ApiOperation({ summary: 'Compare 2 to 16 iterations by what varies among them' })
  @ApiSuccess(ManyDto, 'The iterations, each with its values for what varies.')
  @ApiErrors(...MANY_ERRORS)
  async compareMany(
    @Param() { sessionId }: SessionParams,
    @Query() { reference }: ManyQuery,
  ): Promise<ManyDto> {
    return this.many.present(await this.many.lineUp(sessionId, reference));
  }

  @Get('many/image')
  @ApiOperation({ summary: 'Draw them as a sheet, captioned with what varies' })
  @ApiPicture('The sheet.', ['image/png'])
  @ApiErrors(...MANY_ERRORS)
  async drawSheet(
    @Param() { sessionId }: SessionParams,
    @Query() { reference, caption = [] }: SheetQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const lineup = await this.many.lineUp(sessionId, reference);
    await sendPicture(reply, this.sheets.sheet(lineup, [caption].flat()));
  }

  @Get('many/html')
  @ApiOperation({ summary: 'Download them as one HTML file with a slider, which opens offline' })
  @ApiResponse({
    status: HttpStatus.OK,
    description: 'The file.',
    content: { 'text/html': { schema: { type: 'string' } } },
  })
  @ApiErrors(...MANY_ERRORS)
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
