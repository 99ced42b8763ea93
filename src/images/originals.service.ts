import { subtle } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { TEMPORARY_SUFFIX } from '../common/durable-file.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { BlobStore } from './blob-store.js';
import type { ImageFacts, InspectedImage, Picture } from './image.js';

export type Damage = 'missing' | 'corrupt';

export interface StoredFile {
  key: string;
  hash: string;
  /** A write that is under way or was interrupted, rather than the image itself. */
  isPartial: boolean;
}

const keyOf = (hash: string): string => `${hash.slice(0, 2)}/${hash}`;
const HASH_IN_KEY = /^[\da-f]{2}\/([\da-f]{64})/;

/** The users' images: byte for byte, once each, by their hash. */
@Injectable()
export class OriginalsService {
  constructor(private readonly blobs: BlobStore) {}

  /** A stored copy that differs is damaged, and is replaced. */
  async keep({ facts, bytes }: InspectedImage): Promise<void> {
    const key = keyOf(facts.hash);
    if (!(await this.blobs.get(key))?.equals(bytes)) await this.blobs.put(key, bytes);
  }

  /** For an image that was kept a moment ago, and so is either sound or gone. */
  async keepIfGone({ facts, bytes }: InspectedImage): Promise<void> {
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

  /** The bytes, checked against their hash, or what is wrong with them. */
  async examine(hash: string): Promise<Buffer | Damage> {
    const bytes = await this.blobs.get(keyOf(hash));
    if (!bytes) return 'missing';
    const digest = Buffer.from(await subtle.digest('SHA-256', bytes));
    return digest.toString('hex') === hash ? bytes : 'corrupt';
  }

  /** In batches. Files that Pentimento cannot have written are passed over. */
  async *files(): AsyncIterable<StoredFile[]> {
    for await (const keys of this.blobs.keys()) {
      yield keys.flatMap((key) => {
        const hash = HASH_IN_KEY.exec(key)?.[1];
        if (hash === undefined) return [];
        const isPartial = key.endsWith(TEMPORARY_SUFFIX);
        return isPartial || key === keyOf(hash) ? [{ key, hash, isPartial }] : [];
      });
    }
  }

  remove(hash: string): Promise<void> {
    return this.blobs.delete(keyOf(hash));
  }
}
