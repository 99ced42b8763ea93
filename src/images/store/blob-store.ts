import type { ImageOrigin, StorageMethod } from '../image.js';

export interface BlobInfo {
  byteLength: number;
  /** It is a hard link, so its bytes change when someone writes to the file under another name. */
  isLinked: boolean;
  /** Changes whenever the bytes of a blob that is not linked do. */
  version: string;
}

/** Bytes by key, where a key is a relative path with `/` in it. Also the injection token. */
export abstract class BlobStore {
  /** Where the blobs are, for messages. */
  abstract readonly location: string;
  /** Each call crosses a network, so one that we gave up on may still take effect later. */
  abstract readonly isRemote: boolean;

  /** Resolves only when the bytes are durable, and never leaves a part of them. */
  abstract put(key: string, bytes: Buffer, origin?: ImageOrigin): Promise<StorageMethod>;
  abstract get(key: string): Promise<Buffer | undefined>;
  abstract stat(key: string): Promise<BlobInfo | undefined>;
  /** Whether the key holds just these bytes, found out as cheaply as the store allows. */
  abstract holds(key: string, bytes: Buffer): Promise<boolean>;
  abstract delete(key: string): Promise<void>;
  /** Every key, in batches. What is put or deleted meanwhile may or may not be among them. */
  abstract keys(): AsyncIterable<string[]>;
  abstract isFull(): Promise<boolean>;

  async has(key: string): Promise<boolean> {
    return (await this.stat(key)) !== undefined;
  }
}
