import { createCipheriv, createHash } from 'node:crypto';
import sharp from 'sharp';

/** One colour. Returns a sharp pipeline: finish it with `.png().toBuffer()` or the like. */
export function plain(background, width = 64, height = 48) {
  return sharp({ create: { width, height, channels: 3, background } });
}

/** Pixels that no encoder can shrink, the same for the same seed. Also a sharp pipeline. */
export function noise(seed, width = 64, height = 48) {
  const key = createHash('sha256').update(String(seed)).digest();
  const stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  return sharp(stream.update(Buffer.alloc(width * height * 3)), {
    raw: { width, height, channels: 3 },
  });
}

export function png(seed, width, height) {
  return noise(seed, width, height).png().toBuffer();
}

export function sha256(bytes) {
  return createHash('sha256').update(bytes).digest('hex');
}
