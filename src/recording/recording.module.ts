import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../images/images.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { GivenInputs } from './given-inputs.service.js';
import { ImageSources } from './image-sources.service.js';
import { BatchPlanner } from './import/batch-planner.service.js';
import { BatchWriter } from './import/batch-writer.service.js';
import { DiskSpace } from './import/disk-space.service.js';
import { FileAppender } from './import/file-appender.service.js';
import { ImportController } from './import/import.controller.js';
import { ImportService } from './import/import.service.js';
import { ImportsRepository } from './import/imports.repository.js';
import { LateSidecars } from './import/late-sidecars.service.js';
import { RewriteFinder } from './import/rewrite-finder.service.js';
import { RewriteFollower } from './import/rewrite-follower.service.js';
import { InpaintSources } from './inpaints/inpaint-sources.service.js';
import { LocalPaths } from './local-paths.service.js';
import { ImageLookupModule } from './lookup/image-lookup.module.js';
import { Receipt } from './receipt.entity.js';
import { ReceiptsRepository } from './receipts.repository.js';
import { RecordingController } from './recording.controller.js';
import { RecordingService } from './recording.service.js';
import { RereadController } from './reread/reread.controller.js';
import { RereadService } from './reread/reread.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([Receipt]), SessionsModule, ImagesModule, ImageLookupModule],
  controllers: [RecordingController, ImportController, RereadController],
  providers: [
    RecordingService,
    ReceiptsRepository,
    ImageSources,
    GivenInputs,
    InpaintSources,
    RereadService,
    LocalPaths,
    ImportService,
    BatchPlanner,
    BatchWriter,
    FileAppender,
    LateSidecars,
    RewriteFinder,
    RewriteFollower,
    DiskSpace,
    ImportsRepository,
  ],
  exports: [RecordingService, ImageSources, ImportService],
})
export class RecordingModule {}
