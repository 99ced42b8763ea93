import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { HistoryController } from './history.controller.js';
import { TimelineService } from './timeline.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [HistoryController],
  providers: [TimelineService],
  exports: [TimelineService],
})
export class HistoryModule {}
