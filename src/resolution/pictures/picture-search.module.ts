import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { PictureSearchController } from './picture-search.controller.js';
import { PictureSearchService } from './picture-search.service.js';
import { PicturesRepository } from './pictures.repository.js';
import { SignatureIndex } from './signature-index.js';
import { ThumbnailMaker } from './thumbnail-maker.service.js';

@Module({
  imports: [SessionsModule, ImagesModule],
  controllers: [PictureSearchController],
  providers: [PictureSearchService, PicturesRepository, SignatureIndex, ThumbnailMaker],
  exports: [PictureSearchService],
})
export class PictureSearchModule {}
