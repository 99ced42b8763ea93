import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { BatchPlanner } from '../importing/batch-planner.service.js';
import { BatchWriter } from '../importing/batch-writer.service.js';
import { DiskSpace } from '../importing/disk-space.service.js';
import { FileAppender } from '../importing/file-appender.service.js';
import { ImportController } from '../importing/import.controller.js';
import { ImportService } from '../importing/import.service.js';
import { ImportsRepository } from '../importing/imports.repository.js';
import { LateSidecars } from '../importing/late-sidecars.service.js';
import { RewriteFinder } from '../importing/rewrite-finder.service.js';
import { RewriteFollower } from '../importing/rewrite-follower.service.js';
import { InpaintSources } from '../inpaints/inpaint-sources.service.js';
import { ImageLookupModule } from '../lookup/image-lookup.module.js';
import { RereadController } from '../reread/reread.controller.js';
import { RereadService } from '../reread/reread.service.js';
import { GivenInputs } from './given-inputs.service.js';
import { ImageSources } from './image-sources.service.js';
import { LocalPaths } from './local-paths.service.js';
import { Receipt } from './receipt.entity.js';
import { ReceiptsRepository } from './receipts.repository.js';
import { RecordingController } from './recording.controller.js';
import { RecordingService } from './recording.service.js';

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
