import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { ImageLookupController } from './image-lookup.controller.js';
import { ImageLookupRepository } from './image-lookup.repository.js';
import { ImageLookupService } from './image-lookup.service.js';

@Module({
  imports: [ImagesModule],
  controllers: [ImageLookupController],
  providers: [ImageLookupService, ImageLookupRepository],
  exports: [ImageLookupService],
})
export class ImageLookupModule {}
