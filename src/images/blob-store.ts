/** Bytes by key, where a key is a relative path with `/` in it. Also the injection token. */
export abstract class BlobStore {
  /** Where the blobs are, for messages. */
  abstract readonly location: string;

  /** Resolves only when the bytes are durable, and never leaves a part of them. */
  abstract put(key: string, bytes: Buffer): Promise<void>;
  abstract get(key: string): Promise<Buffer | undefined>;
  abstract has(key: string): Promise<boolean>;
  abstract delete(key: string): Promise<void>;
  /** Every key, in batches. What is put or deleted meanwhile may or may not be among them. */
  abstract keys(): AsyncIterable<string[]>;
  abstract isFull(): Promise<boolean>;
}
