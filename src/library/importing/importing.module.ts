import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { EmbedderModule } from '../../resolution/meaning/embedder.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { OwnConnection } from '../folders/own-connection.service.js';
import { RecordingModule } from '../recording/recording.module.js';
import { RereadController } from '../reread/reread.controller.js';
import { RereadService } from '../reread/reread.service.js';
import { ImportController } from './import.controller.js';
import { ImportService } from './import.service.js';
import { ImageLookupRepository } from './lookup/image-lookup.repository.js';
import { ImageLookupService } from './lookup/image-lookup.service.js';
import { PlanningController } from './planning.controller.js';
import { SortingsRepository } from './sortings/sortings.repository.js';
import { SortingsService } from './sortings/sortings.service.js';
import { BatchWriter } from './store/batch-writer.service.js';
import { DiskSpace } from './store/disk-space.service.js';
import { DuplicateFinder } from './store/duplicate-finder.service.js';
import { FileAppender } from './store/file-appender.service.js';
import { ImportsRepository } from './store/imports.repository.js';
import { LateSidecars } from './store/late-sidecars.service.js';
import { RewriteFollower } from './store/rewrite-follower.service.js';

@Module({
  imports: [SessionsModule, ImagesModule, RecordingModule, EmbedderModule],
  controllers: [ImportController, PlanningController, RereadController],
  providers: [
    ImportService,
    BatchWriter,
    DuplicateFinder,
    FileAppender,
    LateSidecars,
    RewriteFollower,
    DiskSpace,
    ImportsRepository,
    ImageLookupService,
    ImageLookupRepository,
    OwnConnection,
    SortingsService,
    SortingsRepository,
    RereadService,
  ],
  exports: [ImportService],
})
export class ImportingModule {}
