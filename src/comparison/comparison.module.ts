import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { ImagesModule } from '../images/images.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ComparisonController } from './comparison.controller.js';
import { ComparisonService } from './comparison.service.js';
import { DiffPool } from './diff-pool.service.js';
import { VisualService } from './visual.service.js';

@Module({
  imports: [HistoryModule, ImagesModule, SessionsModule],
  controllers: [ComparisonController],
  providers: [ComparisonService, DiffPool, VisualService],
  exports: [ComparisonService, VisualService],
})
export class ComparisonModule {}
