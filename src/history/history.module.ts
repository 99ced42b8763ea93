import { Module } from '@nestjs/common';
import { ImagesModule } from '../images/images.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ContactSheetService } from './contact-sheet.service.js';
import { HistoryController } from './history.controller.js';
import { TimelineService } from './timeline.service.js';
import { TraceService } from './trace.service.js';

@Module({
  imports: [SessionsModule, ImagesModule],
  controllers: [HistoryController],
  providers: [TimelineService, TraceService, ContactSheetService],
  exports: [TimelineService, TraceService, ContactSheetService],
})
export class HistoryModule {}
