import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { BlobStore } from './blob-store.js';
import { DecoderService } from './decoder.service.js';
import { DiskBlobStore } from './disk-blob-store.js';
import { OriginalsService } from './originals.service.js';
import { PreviewsService } from './previews.service.js';

@Module({
  providers: [
    {
      provide: BlobStore,
      inject: [Settings],
      useFactory: ({ dataDir }: Settings) => new DiskBlobStore(join(dataDir, 'images')),
    },
    DecoderService,
    OriginalsService,
    PreviewsService,
  ],
  exports: [BlobStore, DecoderService, OriginalsService, PreviewsService],
})
export class ImagesModule {}
