import { Injectable } from '@nestjs/common';
import sharp, { type Sharp } from 'sharp';
import { Budget } from '../common/budget.js';
import { LIMITS } from '../common/limits.js';
import { PentimentoError } from '../common/pentimento.error.js';
import type { ImageFacts } from './image.js';
import { OriginalsService } from './originals.service.js';

const PIXELS_AT_ONCE = 12_000_000;
/** A small image counts as this many, which leaves threads of Node's pool free for file access. */
const LEAST_PIXELS = PIXELS_AT_ONCE / 3;
const MOST_WAITING = 500;

// Every input is a buffer seen once, so libvips's cache would only hold memory.
sharp.cache(false);

/** Opens originals for decoding, within a budget: a decode takes up to 7 bytes a pixel. */
@Injectable()
export class DecoderService {
  private readonly budget = new Budget(PIXELS_AT_ONCE, MOST_WAITING);

  constructor(private readonly originals: OriginalsService) {}

  /** Gives `work` each image's first frame, upright. `work` must not call this again. */
  decode<const Images extends readonly ImageFacts[], Result>(
    images: Images,
    work: (...opened: { [Position in keyof Images]: Sharp }) => Promise<Result>,
  ): Promise<Result> {
    const pixels = images.reduce((sum, { width, height }) => sum + width * height, 0);
    return this.budget.spend(Math.max(pixels, LEAST_PIXELS), async () => {
      const opened = await Promise.all(images.map((image) => this.open(image)));
      try {
        return await work(...(opened as { [Position in keyof Images]: Sharp }));
      } catch (cause) {
        if (cause instanceof PentimentoError) throw cause;
        const sentence = 'The image is stored whole, but its pixels cannot be decoded.';
        throw new PentimentoError('UNSUPPORTED_IMAGE', sentence, undefined, { cause });
      }
    });
  }

  private async open(image: ImageFacts): Promise<Sharp> {
    const { bytes } = await this.originals.read(image);
    return sharp(bytes, { autoOrient: true, failOn: 'none', limitInputPixels: LIMITS.imagePixels });
  }
}
