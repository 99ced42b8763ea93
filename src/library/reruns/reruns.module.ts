import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { RecordingModule } from '../recording/recording.module.js';
import { ComfyUiClient } from './comfyui-client.service.js';
import { RerunsController } from './reruns.controller.js';
import { RerunsService } from './reruns.service.js';
import { RunFollower } from './run-follower.service.js';
import { RunPreparer } from './run-preparer.service.js';
import { Run } from './run.entity.js';
import { RunsRepository } from './runs.repository.js';

@Module({
  imports: [TypeOrmModule.forFeature([Run]), SessionsModule, ImagesModule, RecordingModule],
  controllers: [RerunsController],
  providers: [RerunsService, RunsRepository, RunFollower, ComfyUiClient, RunPreparer],
  exports: [RerunsService],
})
export class RerunsModule {}
