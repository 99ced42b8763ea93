import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Settings } from '../platform/config/settings.js';
import { DecoderService } from './decoder.service.js';
import { FallbackFonts } from './drawing/fallback-fonts.service.js';
import { ImageKey, RetiredImageKey } from './entities/image-key.entity.js';
import { ThumbnailEntity } from './entities/thumbnail.entity.js';
import { OriginalsService } from './originals.service.js';
import { PreviewsService } from './previews.service.js';
import { BlobStore } from './store/blob-store.js';
import { DiskBlobStore } from './store/disk-blob-store.js';
import { ImageKeysRepository } from './store/image-keys.repository.js';
import { StoreGuard } from './store/store-guard.service.js';
import { ThumbnailsRepository } from './thumbnails.repository.js';

async function openBlobStore({ dataDir, s3 }: Settings): Promise<BlobStore> {
  if (!s3) return new DiskBlobStore(join(dataDir, 'images'));
  // The AWS SDK is slow to load, and most libraries have no use for it.
  const { S3BlobStore } = await import('./store/s3-blob-store.js');
  return new S3BlobStore(s3);
}

@Module({
  imports: [TypeOrmModule.forFeature([ImageKey, RetiredImageKey, ThumbnailEntity])],
  providers: [
    { provide: BlobStore, inject: [Settings], useFactory: openBlobStore },
    DecoderService,
    FallbackFonts,
    ImageKeysRepository,
    OriginalsService,
    PreviewsService,
    StoreGuard,
    ThumbnailsRepository,
  ],
  exports: [
    BlobStore,
    DecoderService,
    FallbackFonts,
    OriginalsService,
    PreviewsService,
    StoreGuard,
    ThumbnailsRepository,
  ],
})
export class ImagesModule {}
