import sharp from 'sharp';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { checkImageSize, LIMITS } from '../../platform/limits.js';
import type { InspectedImage } from '../image.js';
import { sha256 } from '../sha256.js';
import { containerOf, isWhole } from './containers.js';

/** Checks that the bytes are one whole image within the limits, without decoding its pixels. */
export async function inspectImage(bytes: Buffer): Promise<InspectedImage> {
  checkImageSize(bytes.length);
  const container = containerOf(bytes);
  if (!container) {
    const what = bytes.length === 0 ? 'is empty' : 'is not an image that Pentimento reads';
    throw new PentimentoError(
      'UNSUPPORTED_IMAGE',
      `The file ${what}; send a PNG, JPEG, WebP, AVIF or GIF.`,
    );
  }

  const [metadata, hash] = await Promise.all([
    sharp(bytes, { limitInputPixels: false, failOn: 'none' })
      .metadata()
      .catch(() => undefined),
    sha256(bytes),
  ]);
  if (!metadata || !isWhole(container, bytes)) {
    throw new PentimentoError(
      'UNSUPPORTED_IMAGE',
      `The ${container.name} file is cut short or damaged; send the whole file.`,
    );
  }

  const { width, height } = metadata.autoOrient;
  if (width * height > LIMITS.imagePixels) {
    throw new PentimentoError(
      'TOO_LARGE',
      `The image is ${width} × ${height} pixels; the limit is ${LIMITS.imagePixels / 1e6} megapixels.`,
    );
  }
  return {
    bytes,
    facts: { hash, mimeType: container.mimeType, byteLength: bytes.length, width, height },
  };
}
