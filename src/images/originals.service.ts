import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { BlobStore } from './blob-store.js';
import type { ImageFacts, InspectedImage, Picture } from './image.js';

const keyOf = (hash: string): string => `${hash.slice(0, 2)}/${hash}`;

/** The users' images: byte for byte, once each, by their hash. */
@Injectable()
export class OriginalsService {
  constructor(private readonly blobs: BlobStore) {}

  async keep({ facts, bytes }: InspectedImage): Promise<void> {
    const key = keyOf(facts.hash);
    if (!(await this.blobs.has(key))) await this.blobs.put(key, bytes);
  }

  async read({ hash, mimeType }: ImageFacts): Promise<Picture> {
    const bytes = await this.blobs.get(keyOf(hash));
    if (!bytes) {
      throw new PentimentoError(
        'NOT_FOUND',
        `Image ${hash} is missing from the image store; record the file again or restore a backup.`,
      );
    }
    return { bytes, mimeType };
  }

  remove(hash: string): Promise<void> {
    return this.blobs.delete(keyOf(hash));
  }
}
