import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { ChangesService } from './changes.service.js';
import { ContactSheetService } from './contact-sheet.service.js';
import { HistoryController } from './history.controller.js';
import { PathService } from './path.service.js';
import { TimelineService } from './timeline.service.js';
import { TraceService } from './trace.service.js';
import { WorkflowPool } from './workflow-pool.service.js';
import { WorkflowsService } from './workflows.service.js';

const SHARED = [ContactSheetService, PathService, TimelineService, TraceService, WorkflowsService];

@Module({
  imports: [SessionsModule, ImagesModule],
  controllers: [HistoryController],
  providers: [...SHARED, ChangesService, WorkflowPool],
  exports: SHARED,
})
export class HistoryModule {}
