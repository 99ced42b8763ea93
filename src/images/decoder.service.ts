import { Injectable } from '@nestjs/common';
import type { Sharp } from 'sharp';
import { Semaphore } from '../platform/concurrency/semaphore.js';
import { Database } from '../platform/database/database.service.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { ImageFacts, InspectedImage } from './image.js';
import { openImage } from './open-image.js';
import { OriginalsService } from './originals.service.js';

const PIXELS_AT_ONCE = 12_000_000;
/** A small image counts as this many, which leaves threads of Node's pool free for file access. */
const MIN_PIXELS = PIXELS_AT_ONCE / 3;
const MAX_WAITING = 500;

/** Opens originals for decoding, within a budget: a decode takes up to 7 bytes a pixel. */
@Injectable()
export class DecoderService {
  private readonly semaphore = new Semaphore(PIXELS_AT_ONCE, MAX_WAITING);

  constructor(
    private readonly originals: OriginalsService,
    private readonly db: Database,
  ) {}

  /** Gives `work` the image's first frame, upright. `work` must not call this again. */
  decode<T>(images: readonly [ImageFacts], work: (opened: Sharp) => Promise<T>): Promise<T> {
    return this.admit(images, (file) => work(openImage(file)));
  }

  /** Like `decode`, for an image that is not stored. */
  decodeUpload<T>(
    { facts, bytes }: InspectedImage,
    work: (opened: Sharp) => Promise<T>,
  ): Promise<T> {
    return this.withinBudget([facts], () =>
      work(openImage(bytes)).catch((cause: unknown) => {
        const sentence = "The image's pixels cannot be decoded.";
        throw new PentimentoError('UNSUPPORTED_IMAGE', sentence, undefined, { cause });
      }),
    );
  }

  /** Like `decode`, for `work` that opens the bytes itself, such as on another thread. */
  admit<const Images extends readonly ImageFacts[], T>(
    images: Images,
    work: (...files: { [Position in keyof Images]: Buffer }) => Promise<T>,
  ): Promise<T> {
    return this.withinBudget(images, async () => {
      const files = await Promise.all(
        images.map(async (image) => (await this.originals.read(image)).bytes),
      );
      try {
        return await work(...(files as { [Position in keyof Images]: Buffer }));
      } catch (cause) {
        if (cause instanceof PentimentoError) throw cause;
        const sentence = 'The image is stored whole, but its pixels cannot be decoded.';
        throw new PentimentoError('UNSUPPORTED_IMAGE', sentence, undefined, { cause });
      }
    });
  }

  private withinBudget<T>(images: readonly ImageFacts[], work: () => Promise<T>): Promise<T> {
    // The decodes ahead of this one may need the database to find their files.
    if (this.db.isBlockingOthers) return work();
    const pixels = images.reduce((sum, { width, height }) => sum + width * height, 0);
    return this.semaphore.run(Math.max(pixels, MIN_PIXELS), work);
  }
}
