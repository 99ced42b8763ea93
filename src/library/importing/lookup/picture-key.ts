import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { storableName } from '../../files/file-names.js';

export const SHA_256 = /^[\da-f]{64}$/;
export const MAX_LOOKUP_HASHES = 500;

/** What finds a picture in the library once its file's tags have been rewritten. */
export interface PictureKey {
  contentHash: string;
  /** The name and the prompt find the stored pictures that have no content hash yet. */
  fileName: string;
  promptHash: string;
}

/** With a `key`, a copy of the image that has other tags is found too. */
export interface SoughtImage {
  imageHash: string;
  key?: PictureKey;
}

export function pictureKeyOf(contentHash: string, path: string, prompt: string): PictureKey {
  return { contentHash, fileName: storableName(basename(path)), promptHash: hash('md5', prompt) };
}
