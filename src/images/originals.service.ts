import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { settleAll } from '../platform/concurrency/settle-all.js';
import { Settings } from '../platform/config/settings.js';
import { codeOf } from '../platform/errors/failure.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { TEMPORARY_SUFFIX } from '../platform/files/durable-file.js';
import { LIMITS } from '../platform/limits.js';
import type { ImageFacts, InspectedImage, Picture } from './image.js';
import { sha256 } from './sha256.js';
import { BlobStore } from './store/blob-store.js';
import { defaultKey, ImageKeysRepository } from './store/image-keys.repository.js';
import { StoreGuard } from './store/store-guard.service.js';

export type Damage = 'missing' | 'corrupt';

export interface StoredFile {
  key: string;
  hash: string;
  /** Not the image itself: a write that is under way, was interrupted, or reached a retired key. */
  isPartial: boolean;
}

const HASH_IN_KEY = /^[\da-f]{2}\/([\da-f]{64})/;
const KEY_SUFFIX = /^(\.[\da-f-]{36})?$/;
const MAX_VERIFIED = 10_000;

const PROBLEMS: Record<Damage, string> = {
  missing: 'is missing from the image store',
  corrupt: 'was damaged in the image store, or changed through a hard link',
};

/** The users' images: byte for byte, once each, by their hash. */
@Injectable()
export class OriginalsService {
  /** For each hash, the version of its file that was last found to match it. */
  private readonly verified = new LRUCache<string, string>({ max: MAX_VERIFIED });
  /**
   * Whether a delete can take effect after the lock that guards it is gone: a bucket may get it
   * late, and a database server may drop the lock while another replica records the image.
   */
  private readonly retiresKeys: boolean;

  constructor(
    private readonly blobs: BlobStore,
    private readonly keys: ImageKeysRepository,
    private readonly guard: StoreGuard,
    { databaseUrl }: Settings,
  ) {
    this.retiresKeys = blobs.isRemote || databaseUrl !== undefined;
  }

  /** A stored copy that differs is replaced. So is a hard link, unless this caller wants one too. */
  async keep(...images: InspectedImage[]): Promise<void> {
    const hashes = images.map(({ facts }) => facts.hash);
    const keyOf = await this.keysOf(hashes);
    await settleAll(
      images.map(async (image) => {
        const key = keyOf(image.facts.hash);
        const info = await this.blobs.stat(key);
        const isUsable = info && (!info.isLinked || image.origin?.link);
        if (!isUsable || !(await this.blobs.holds(key, image.bytes))) await this.put(key, image);
      }),
    ).finally(async () => {
      // A sweep may have retired a key meanwhile, and sent its delete ahead of the put.
      const keyNow = await this.keysOf(hashes);
      const retired = hashes.filter((hash) => keyOf(hash) !== keyNow(hash));
      await settleAll(retired.map((hash) => this.blobs.delete(keyOf(hash))));
    });
  }

  /** Stores again those that a sweep has removed since `keep`. It does not compare their bytes. */
  async keepIfGone(...images: InspectedImage[]): Promise<void> {
    const keyOf = await this.keysOf(images.map(({ facts }) => facts.hash));
    await settleAll(
      images.map(async (image) => {
        const key = keyOf(image.facts.hash);
        if (!(await this.blobs.has(key))) await this.put(key, image);
      }),
    );
  }

  /** Those of the images whose stored copy is missing or differs. */
  async findDamaged<Image extends InspectedImage>(images: Image[]): Promise<Image[]> {
    const keyOf = await this.keysOf(images.map(({ facts }) => facts.hash));
    const sound = await settleAll(
      images.map(({ facts, bytes }) => this.blobs.holds(keyOf(facts.hash), bytes)),
    );
    return images.filter((_image, position) => !sound[position]);
  }

  /** For each image, a token that changes when its stored copy does; undefined if it has none. */
  async versionsOf(hashes: string[]): Promise<(string | undefined)[]> {
    const keyOf = await this.keysOf(hashes);
    return settleAll(hashes.map(async (hash) => (await this.blobs.stat(keyOf(hash)))?.version));
  }

  /** Never gives other bytes than were recorded. A local file is hashed again only if it changed. */
  async read({ hash, mimeType }: ImageFacts): Promise<Picture> {
    const found = await this.load(hash, this.verified.get(hash));
    if (Buffer.isBuffer(found)) return { bytes: found, mimeType };
    throw new PentimentoError(
      'NOT_FOUND',
      `Image ${hash} ${PROBLEMS[found]}; import or record the original file again, or restore a backup.`,
    );
  }

  /** The bytes, checked against their hash, or what is wrong with them. */
  examine(hash: string): Promise<Buffer | Damage> {
    return this.load(hash);
  }

  /** In batches. Files that Pentimento cannot have written, or is about to delete, are passed over. */
  async *files(): AsyncIterable<StoredFile[]> {
    for await (const keys of this.blobs.keys()) {
      const files = keys.flatMap((key) => {
        const [start, hash] = HASH_IN_KEY.exec(key) ?? [];
        const isOurs = key.endsWith(TEMPORARY_SUFFIX) || KEY_SUFFIX.test(key.slice(start?.length));
        return hash && isOurs && key.startsWith(defaultKey(hash)) ? [{ key, hash }] : [];
      });
      const keyOf = await this.keysOf(files.map(({ hash }) => hash));
      const retired = new Set(
        this.retiresKeys ? await this.keys.findRetired(keys.length, keys) : [],
      );
      yield files
        .filter(({ key }) => !retired.has(key))
        .map((file) => ({ ...file, isPartial: file.key !== keyOf(file.hash) }));
    }
  }

  /** In a shared store this only retires their keys. Commit that, then call `deleteRetired`. */
  async remove(hashes: string[]): Promise<void> {
    await this.guard.checkForWrite();
    if (this.retiresKeys) await this.keys.retire(hashes);
    else await settleAll(hashes.map((hash) => this.blobs.delete(defaultKey(hash))));
  }

  /** Returns how many it deleted. It needs no lock, as nothing is kept under a retired key. */
  async deleteRetired(limit: number): Promise<number> {
    const retired = this.retiresKeys ? await this.keys.findRetired(limit) : [];
    if (retired.length > 0) await this.guard.checkForWrite();
    const deleted: string[] = [];
    try {
      await settleAll(retired.map((key) => this.blobs.delete(key).then(() => deleted.push(key))));
    } finally {
      if (deleted.length > 0) await this.keys.markDeleted(deleted);
    }
    return deleted.length;
  }

  private async put(key: string, { bytes, origin, onStored }: InspectedImage): Promise<void> {
    await this.guard.checkForWrite();
    const method = await this.blobs.put(key, bytes, origin);
    // The folder may have been unmounted in between.
    await this.guard.checkForWrite();
    onStored?.(method);
  }

  private async load(hash: string, verifiedVersion?: string): Promise<Buffer | Damage> {
    const key = (await this.keysOf([hash]))(hash);
    const info = this.blobs.isRemote ? undefined : await this.blobs.stat(key);
    // A linked file can have been overwritten with anything.
    if (info && info.byteLength > LIMITS.imageBytes) return 'corrupt';
    const bytes = await this.get(key);
    if (!Buffer.isBuffer(bytes)) return bytes;

    const version = info && !info.isLinked ? info.version : undefined;
    if (version !== undefined && version === verifiedVersion) return bytes;
    const digest = await sha256(bytes);
    // Setting `undefined` deletes the entry.
    this.verified.set(hash, digest === hash ? version : undefined);
    return digest === hash ? bytes : 'corrupt';
  }

  private async get(key: string): Promise<Buffer | Damage> {
    try {
      return (await this.blobs.get(key)) ?? 'missing';
    } catch (error) {
      // A hard link shares its permissions with the user's file.
      if (codeOf(error) === 'EACCES') return 'corrupt';
      throw error;
    }
  }

  private async keysOf(hashes: string[]): Promise<(hash: string) => string> {
    const mayDiffer = this.retiresKeys && hashes.length > 0;
    const replaced = mayDiffer ? await this.keys.findReplacements(hashes) : undefined;
    return (hash) => replaced?.get(hash) ?? defaultKey(hash);
  }
}
