import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../platform/database/database.service.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { DecoderService } from './decoder.service.js';
import { fitJpeg, INSIDE } from './fit-jpeg.js';
import type { ImageFacts, Picture } from './image.js';
import { OriginalsService } from './originals.service.js';
import { THUMBNAIL_SIDE } from './thumbnail.js';
import { ThumbnailsRepository } from './thumbnails.repository.js';

const CACHE_BYTES = 24 * 1024 * 1024;
/** 3,000 bytes are 4,000 characters of base64, which any chat host takes. */
const TINY_BYTES = 3_000;
const TINY_SIZE = 128;

/** Smaller pictures of originals, made when asked for. All but the thumbnail live only in memory. */
@Injectable()
export class PreviewsService {
  private readonly cache = new LRUCache<string, Picture, () => Promise<Picture>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => make(),
  });

  constructor(
    private readonly decoder: DecoderService,
    private readonly originals: OriginalsService,
    private readonly thumbnails: ThumbnailsRepository,
    private readonly db: Database,
  ) {}

  /** WebP, which keeps transparency, no larger than `maxSize` on either side. */
  forScreen(image: ImageFacts, maxSize: number): Promise<Picture> {
    return this.derived([image], `webp ${maxSize}`, async () => {
      const stored = maxSize === THUMBNAIL_SIDE && (await this.thumbnails.findPicture(image.hash));
      const bytes =
        stored ||
        (await this.decoder.decode([image], (opened) =>
          opened.resize(maxSize, maxSize, INSIDE).webp({ effort: 2 }).toBuffer(),
        ));
      return { bytes, mimeType: 'image/webp' };
    });
  }

  /** JPEG, which every model reads, shrunk below `maxSize` if that is what `maxBytes` takes. */
  forChat(image: ImageFacts, maxSize: number, maxBytes: number): Promise<Picture> {
    return this.derived([image], `jpeg ${maxSize} ${maxBytes}`, () =>
      this.decoder.decode([image], (opened) => fitJpeg(opened, maxSize, maxBytes)),
    );
  }

  /** Under 3 KB: the original if it is that small, else a preview. */
  async tiny(image: ImageFacts): Promise<Picture & { isPreview: boolean }> {
    const isPreview = image.byteLength >= TINY_BYTES;
    const picture = isPreview
      ? await this.forChat(image, TINY_SIZE, TINY_BYTES - 1)
      : await this.originals.read(image);
    return { ...picture, isPreview };
  }

  async forget(removed: string[]): Promise<void> {
    await this.thumbnails.delete(removed);
    const hashes = new Set(removed);
    for (const key of [...this.cache.keys()]) {
      if (key.split(' ').some((part) => hashes.has(part))) this.cache.delete(key);
    }
  }

  /** Caches any picture made from `images` under its `name`, until one of them is forgotten. */
  derived(
    images: readonly ImageFacts[],
    name: string,
    make: () => Promise<Picture>,
  ): Promise<Picture> {
    // The cache would make this caller wait for another that is making the same picture.
    if (this.db.isBlockingOthers) return make();
    const key = [...images.map(({ hash }) => hash), name].join(' ');
    return this.cache.forceFetch(key, { context: make });
  }
}

/** For `catch`, so that one lost or damaged image does not cost the caller a whole sheet. */
export function skipUnreadable(error: unknown): undefined {
  if (error instanceof PentimentoError && error.code !== 'UNAVAILABLE') return undefined;
  throw error;
}
