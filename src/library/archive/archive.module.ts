import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { ImagesModule } from '../../images/images.module.js';
import { ARCHIVE_TYPE } from '../../platform/http/api-path.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { ArchiveController } from './archive.controller.js';
import { ArchiveRepository } from './archive.repository.js';
import { ExportService } from './export.service.js';
import { ImageUseRepository } from './image-use.repository.js';
import { RestorePlanner } from './restore-planner.service.js';
import { RestoreService } from './restore.service.js';
import { SessionRestorer } from './session-restorer.service.js';
import { VerifyService } from './verify.service.js';

@Module({
  imports: [ImagesModule, SessionsModule],
  controllers: [ArchiveController],
  providers: [
    ArchiveRepository,
    ExportService,
    ImageUseRepository,
    RestorePlanner,
    RestoreService,
    SessionRestorer,
    VerifyService,
  ],
})
export class ArchiveModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  /** An archive has no size limit, so its body is left unread for the controller to stream. */
  onModuleInit(): void {
    this.host.httpAdapter
      .getInstance()
      .addContentTypeParser(ARCHIVE_TYPE, (_request, _body, done) => {
        done(null);
      });
  }
}
