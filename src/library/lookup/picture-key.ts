import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { storableName } from '../files/file-names.js';

/** What finds a picture in the library once its file's tags have been rewritten. */
export interface PictureKey {
  contentHash: string;
  /** These two find the stored pictures whose content hash is yet to be worked out. */
  fileName: string;
  promptHash: string;
}

export function pictureKeyOf(contentHash: string, path: string, prompt: string): PictureKey {
  const promptHash = createHash('md5').update(prompt).digest('hex');
  return { contentHash, fileName: storableName(basename(path)), promptHash };
}
