import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { EmbedderModule } from '../../resolution/meaning/embedder.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { OwnConnection } from '../folders/own-connection.service.js';
import { RecordingModule } from '../recording/recording.module.js';
import { RereadModule } from '../reread/reread.module.js';
import { ImportController } from './import.controller.js';
import { ImportService } from './import.service.js';
import { ImageLookupController } from './lookup/image-lookup.controller.js';
import { ImageLookupRepository } from './lookup/image-lookup.repository.js';
import { ImageLookupService } from './lookup/image-lookup.service.js';
import { TextVectorsController } from './lookup/text-vectors.controller.js';
import { ImportPreviewController } from './preview/import-preview.controller.js';
import { ImportPreviewService } from './preview/import-preview.service.js';
import { SortingsController } from './sortings/sortings.controller.js';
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
  imports: [SessionsModule, ImagesModule, RecordingModule, RereadModule, EmbedderModule],
  controllers: [
    ImportController,
    TextVectorsController,
    ImageLookupController,
    ImportPreviewController,
    SortingsController,
  ],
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
    ImportPreviewService,
    OwnConnection,
    SortingsService,
    SortingsRepository,
  ],
  exports: [ImportService],
})
export class ImportingModule {}
