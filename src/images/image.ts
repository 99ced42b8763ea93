export const IMAGE_TYPES = [
  'image/png',
  'image/jpeg',
  'image/webp',
  'image/avif',
  'image/gif',
] as const;

export type ImageType = (typeof IMAGE_TYPES)[number];

export interface Dimensions {
  width: number;
  height: number;
}

export interface Box extends Dimensions {
  x: number;
  y: number;
}

/** Rows of pixels, each red, green, blue and perhaps alpha in 8 bits, not premultiplied. */
export interface Bitmap extends Dimensions {
  data: Uint8Array;
  channels: 3 | 4;
}

/** What is known of an original without reading it. Its size is that of one frame, upright. */
export interface ImageFacts extends Dimensions {
  /** SHA-256 of the bytes, in hex. */
  hash: string;
  mimeType: ImageType;
  byteLength: number;
}

export const STORAGE_METHODS = ['cloned', 'linked', 'copied'] as const;

export type StorageMethod = (typeof STORAGE_METHODS)[number];

/** The file on this machine that an image was read from, whose data the store may share. */
export interface ImageOrigin {
  path: string | Buffer;
  /** Allows a hard link where the file system cannot clone. */
  link: boolean;
}

/** An original that has passed inspection. */
export interface InspectedImage {
  facts: ImageFacts;
  bytes: Buffer;
  origin?: ImageOrigin;
  /** Not called if the store has the image already. */
  onStored?: (method: StorageMethod) => void;
}

/** Encoded pixels to show someone. */
export interface Picture {
  bytes: Buffer;
  mimeType: string;
}
