import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ImageSources } from './image-sources.service.js';
import { LocalPaths } from './local-paths.service.js';
import { Receipt } from './receipt.entity.js';
import { ReceiptsRepository } from './receipts.repository.js';
import { RecordingController } from './recording.controller.js';
import { RecordingService } from './recording.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([Receipt]), SessionsModule],
  controllers: [RecordingController],
  providers: [RecordingService, ReceiptsRepository, ImageSources, LocalPaths],
  exports: [RecordingService, ImageSources],
})
export class RecordingModule {}
