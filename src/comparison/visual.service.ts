import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DecoderService } from '../images/decoder.service.js';
import { fitDrawing } from '../images/fit-jpeg.js';
import type { ImageFacts, Picture } from '../images/image.js';
import { PreviewsService } from '../images/previews.service.js';
import { PublicAddress } from '../platform/config/public-address.js';
import { sessionPath } from '../platform/http/api-path.js';
import type { TaggedPicture } from '../platform/http/send-picture.js';
import { VERSION } from '../platform/version.js';
import { imageMissing } from '../sessions/session-errors.js';
import type { PictureMode } from './dto/comparison.dto.js';
import type { VisualDto } from './dto/visual.dto.js';
import type { IterationPair } from './iteration-pair.js';
import { commonFrame, type Frame } from './pixels/frame.js';
import { NO_PIXEL_CHANGED, type PixelFigures } from './pixels/pixel-diff.js';
import { WorkerPool } from './worker-pool.service.js';
import type { EncodedPair } from './worker.js';

type ImagePair = readonly [ImageFacts, ImageFacts];

/** Each entry takes about a kilobyte at most. */
const CACHED_FIGURES = 2_000;

/** Compares the pixels of two iterations. Every method fails if either has no image. */
@Injectable()
export class VisualService {
  private readonly figures = new LRUCache<string, PixelFigures & Frame, ImagePair>({
    max: CACHED_FIGURES,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: images }) =>
      this.withFiles(images, (...files) => this.pool.run('measurePixels', ...files)),
  });

  constructor(
    private readonly decoder: DecoderService,
    private readonly previews: PreviewsService,
    private readonly pool: WorkerPool,
    private readonly address: PublicAddress,
  ) {}

  async measure(pair: IterationPair): Promise<VisualDto> {
    const images = imagesOf(pair);
    const [first, second] = images;
    const figures =
      first.hash === second.hash
        ? { ...NO_PIXEL_CHANGED, ...commonFrame(first, second) }
        : await this.figures.forceFetch(first.hash + second.hash, { context: images });
    return {
      ...figures,
      heatmapUrl: this.linkTo(pair, 'heatmap'),
      sideBySideUrl: this.linkTo(pair, 'side-by-side'),
    };
  }

  picture(pair: IterationPair, mode: PictureMode): TaggedPicture {
    const images = imagesOf(pair);
    return {
      tag: `${images[0].hash}-${images[1].hash}-${mode}-${VERSION}`,
      load: () => this.previews.derived(images, mode, () => this.draw(images, mode)),
    };
  }

  /** A JPEG of up to `maxSize` pixels a side and `maxBytes`. */
  heatMapForChat(pair: IterationPair, maxSize: number, maxBytes: number): Promise<Picture> {
    return this.previews.derived(imagesOf(pair), `heatmap jpeg ${maxSize} ${maxBytes}`, async () =>
      fitDrawing(await this.picture(pair, 'heatmap').load(), maxSize, maxBytes),
    );
  }

  private async draw(images: ImagePair, mode: PictureMode): Promise<Picture> {
    const png = await this.withFiles(images, (...files) =>
      this.pool.run('drawPair', mode, ...files),
    );
    return { bytes: Buffer.from(png.buffer, png.byteOffset, png.length), mimeType: 'image/png' };
  }

  private withFiles<T>(images: ImagePair, work: (...files: EncodedPair) => Promise<T>): Promise<T> {
    return this.decoder.admit(images, (first, second) =>
      work({ ...images[0], bytes: first }, { ...images[1], bytes: second }),
    );
  }

  private linkTo([first, second]: IterationPair, mode: PictureMode): string {
    const other = second.sessionId === first.sessionId ? '' : `&sessionId2=${second.sessionId}`;
    const query = `iterationIndex1=${first.index}&iterationIndex2=${second.index}${other}&mode=${mode}`;
    return this.address.link(`${sessionPath(first.sessionId)}/compare/image?${query}`);
  }
}

function imagesOf([first, second]: IterationPair): ImagePair {
  if (!first.image) throw imageMissing({ id: first.sessionId }, first.index);
  if (!second.image) throw imageMissing({ id: second.sessionId }, second.index);
  return [first.image, second.image];
}
