import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions.module.js';
import { AnnotationsService } from './annotations.service.js';
import { CurationController } from './curation.controller.js';
import { CurationRepository } from './curation.repository.js';
import { ErasureService } from './erasure.service.js';
import { MovesService } from './moves.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [CurationController],
  providers: [AnnotationsService, ErasureService, MovesService, CurationRepository],
  exports: [AnnotationsService],
})
export class CurationModule {}
