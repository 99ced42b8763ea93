import { Module } from '@nestjs/common';
import { ImagesModule } from '../images/images.module.js';
import { ResolutionModule } from '../resolution/resolution.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ComparisonController } from './comparison.controller.js';
import { ComparisonService } from './comparison.service.js';
import { DiffPool } from './diff-pool.service.js';
import { HistoryModule } from './history/history.module.js';
import { ManyController } from './many/many.controller.js';
import { ManyService } from './many/many.service.js';
import { SelectionService } from './many/selection.service.js';
import { SheetsService } from './many/sheets.service.js';
import { VisualService } from './visual.service.js';

@Module({
  imports: [HistoryModule, ImagesModule, ResolutionModule, SessionsModule],
  controllers: [ComparisonController, ManyController],
  providers: [
    ComparisonService,
    DiffPool,
    ManyService,
    SelectionService,
    SheetsService,
    VisualService,
  ],
  exports: [ComparisonService, ManyService, SheetsService, VisualService],
})
export class ComparisonModule {}
