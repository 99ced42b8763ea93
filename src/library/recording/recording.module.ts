import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { GivenInputs } from './given-inputs.service.js';
import { ImageSources } from './image-sources.service.js';
import { InpaintSources } from './inpaint-sources.service.js';
import { LocalPaths } from './local-paths.service.js';
import { Receipt } from './receipt.entity.js';
import { RecordingRepository } from './recording.repository.js';
import { RecordingController } from './recording.controller.js';
import { RecordingService } from './recording.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([Receipt]), SessionsModule, ImagesModule],
  controllers: [RecordingController],
  providers: [
    RecordingService,
    RecordingRepository,
    ImageSources,
    GivenInputs,
    InpaintSources,
    LocalPaths,
  ],
  exports: [RecordingService, ImageSources, InpaintSources, LocalPaths],
})
export class RecordingModule {}
