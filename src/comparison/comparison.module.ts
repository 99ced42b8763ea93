import { Module } from '@nestjs/common';
import { ImagesModule } from '../images/images.module.js';
import { ResolutionModule } from '../resolution/resolution.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ComparisonController } from './comparison.controller.js';
import { ComparisonService } from './comparison.service.js';
import { HistoryController } from './history/history.controller.js';
import { PathService } from './history/path.service.js';
import { TimelineService } from './history/timeline.service.js';
import { TraceService } from './history/trace.service.js';
import { ManyService } from './many/many.service.js';
import { SheetsService } from './many/sheets.service.js';
import { VisualService } from './visual.service.js';
import { WorkerPool } from './worker-pool.service.js';
import { WorkflowsService } from './workflows.service.js';

const EXPORTED = [
  ComparisonService,
  ManyService,
  SheetsService,
  TimelineService,
  TraceService,
  VisualService,
];

@Module({
  imports: [ImagesModule, ResolutionModule, SessionsModule],
  controllers: [ComparisonController, HistoryController],
  providers: [...EXPORTED, PathService, WorkerPool, WorkflowsService],
  exports: EXPORTED,
})
export class ComparisonModule {}
