export const IMAGE_TYPES = [
  'image/png',
  'image/jpeg',
  'image/webp',
  'image/avif',
  'image/gif',
] as const;

export type ImageType = (typeof IMAGE_TYPES)[number];

/** What is known of an original without reading it. */
export interface ImageFacts {
  /** SHA-256 of the bytes, in hex. */
  hash: string;
  mimeType: ImageType;
  byteLength: number;
  /** As displayed: after EXIF rotation, and of one frame. */
  width: number;
  height: number;
}

/** An original that has passed inspection. */
export interface InspectedImage {
  facts: ImageFacts;
  bytes: Buffer;
}

/** Encoded pixels to show someone. */
export interface Picture {
  bytes: Buffer;
  mimeType: string;
}
