import { pipeline } from 'node:stream/promises';
import { Controller, Delete, Get, HttpStatus, Logger, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Caller, CurrentCaller } from '../../platform/auth/caller.js';
import { NotForHeldKeys } from '../../platform/auth/not-for-held-keys.decorator.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { messageOf } from '../../platform/errors/failure.js';
import { API, ARCHIVE_TYPE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { currentNamespace, DEFAULT_NAMESPACE } from '../../platform/namespaces/namespace.js';
import { ExportQuery, RestoreQuery, RestoreReportDto } from './archive.dto.js';
import { ExportService } from './export.service.js';
import { RestoreService } from './restore.service.js';
import { RemovalDto, VerificationDto } from './verification.dto.js';
import { VerifyService } from './verify.service.js';

const BINARY = { schema: { type: 'string', format: 'binary' } };
/** A stalled transfer is cut off: it holds a queue slot, and an export also blocks clean-up. */
const STALLED_MS = 300_000;

const JOBS_AT_ONCE = 2;
const MAX_WAITING = 100;
const QUEUE_TIMEOUT_MS = 60_000;

/** Each job holds whole images in memory, and any number of callers may ask for one. */
function createQueue(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  const semaphore = new Semaphore(JOBS_AT_ONCE, MAX_WAITING);
  return (job) => semaphore.run(1, job, AbortSignal.timeout(QUEUE_TIMEOUT_MS));
}

/** Whether a call is the service's owner's own, and not made by or for one of an application's users. */
const isKeeper = ({ heldTo }: Caller): boolean =>
  heldTo === undefined && currentNamespace() === DEFAULT_NAMESPACE;

@ApiTags('Archive')
@Controller(API)
export class ArchiveController {
  private readonly logger = new Logger(ArchiveController.name);
  private readonly exports = createQueue();
  private readonly restores = createQueue();
  private readonly verifications = createQueue();

  constructor(
    private readonly exporter: ExportService,
    private readonly restorer: RestoreService,
    private readonly verifier: VerifyService,
  ) {}

  @Get('archive')
  @ApiOperation({
    summary: 'Export one session or the library',
    description: 'A failure part way breaks the connection, and what arrived cannot be restored.',
  })
  @ApiResponse({
    status: HttpStatus.OK,
    description: 'A tar file.',
    content: { [ARCHIVE_TYPE]: BINARY },
  })
  @ApiErrors('SESSION_NOT_FOUND')
  exportArchive(@Query() query: ExportQuery, @Res() reply: FastifyReply): Promise<void> {
    const fileName = `${query.sessionId ?? 'library'}.tar`;
    return this.exports(() =>
      this.exporter.export(query, (tar) => this.send(reply, fileName, tar)),
    );
  }

  @Post('archive')
  @ApiOperation({
    summary: 'Restore an archive',
    description: 'All of it is checked before anything changes. It is safe to repeat.',
  })
  @ApiConsumes(ARCHIVE_TYPE)
  @ApiBody(BINARY)
  @ApiSuccess(RestoreReportDto, 'What became of each session.')
  @ApiErrors('CONFLICT', 'SESSION_NOT_FOUND')
  async restoreArchive(
    @Query() query: RestoreQuery,
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RestoreReportDto> {
    reply.raw.setTimeout(STALLED_MS, () => {
      if (!request.raw.complete) reply.raw.destroy();
    });
    try {
      return await this.restores(() => this.restorer.restore(request.raw, query, isKeeper(caller)));
    } finally {
      // Many clients read no answer until they have sent everything.
      request.raw.resume();
    }
  }

  @Get('verification')
  @ApiOperation({
    summary: 'Find missing, corrupt and orphaned images',
    description: 'It reads every image.',
  })
  @ApiSuccess(VerificationDto, 'What was found.')
  @ApiErrors()
  verifyLibrary(@CurrentCaller() caller: Caller): Promise<VerificationDto> {
    return this.verifications(() => this.verifier.verify(isKeeper(caller)));
  }

  @NotForHeldKeys('clean up the image store')
  @Delete('orphans')
  @ApiOperation({ summary: 'Remove orphaned images and the leftovers of interrupted writes' })
  @ApiSuccess(RemovalDto, 'How many were given up.')
  @ApiErrors()
  removeOrphans(): Promise<RemovalDto> {
    return this.verifier.removeOrphans();
  }

  private async send(
    reply: FastifyReply,
    fileName: string,
    tar: AsyncIterable<Uint8Array>,
  ): Promise<void> {
    void reply
      .type(ARCHIVE_TYPE)
      .header('content-disposition', `attachment; filename="${fileName}"`)
      .hijack();
    const { raw } = reply;
    for (const [name, value] of Object.entries(reply.getHeaders())) {
      if (value !== undefined) raw.setHeader(name, value);
    }
    raw.setTimeout(STALLED_MS, () => raw.destroy()).flushHeaders();
    await pipeline(reply.request.method === 'HEAD' ? [] : tar, raw).catch((error: unknown) => {
      this.logger.warn(`An export broke off: ${messageOf(error)}`);
    });
  }
}
