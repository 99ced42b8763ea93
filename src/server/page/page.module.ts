import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { DragLinksController } from './drag-links.controller.js';
import { DragLinksService } from './drag-links.service.js';
import { PageFilesService } from './page-files.service.js';
import { PageController } from './page.controller.js';

@Module({
  imports: [ImagesModule, SessionsModule],
  controllers: [DragLinksController, PageController],
  providers: [DragLinksService, PageFilesService],
})
export class PageModule {}
