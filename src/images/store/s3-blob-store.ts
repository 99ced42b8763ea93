import { createHash } from 'node:crypto';
import { NoSuchKey, NotFound, S3 } from '@aws-sdk/client-s3';
import { Logger } from '@nestjs/common';
import type { S3Settings } from '../../platform/config/settings.js';
import { messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { StorageMethod } from '../image.js';
import { type BlobInfo, BlobStore } from './blob-store.js';

const CONNECT_MS = 3_000;
const SILENCE_MS = 5_000;
/** For a whole call, with its retry and the largest image. */
const CALL_MS = 120_000;

export class S3BlobStore extends BlobStore {
  readonly location: string;
  readonly isRemote = true;

  private readonly logger = new Logger(S3BlobStore.name);
  private readonly client: S3;
  private readonly bucket: { Bucket: string };

  constructor({ bucket, endpoint, region = 'us-east-1', credentials }: S3Settings) {
    super();
    this.location = `s3://${bucket}`;
    this.bucket = { Bucket: bucket };
    // Its notice about future releases and Node 20 is not JSON, and would land in our log.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
    this.client = new S3({
      endpoint,
      region,
      credentials,
      forcePathStyle: endpoint !== undefined,
      followRegionRedirects: true,
      maxAttempts: 2,
      // For a store that never answers `Expect`, the SDK waits longer than we allow for silence.
      expectContinueHeader: false,
      requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
      // Many S3-compatible servers refuse the newer checksums; the signature covers the bytes.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
  }

  async put(Key: string, Body: Buffer): Promise<StorageMethod> {
    await this.call((options) => this.client.putObject({ ...this.bucket, Key, Body }, options));
    return 'copied';
  }

  get(Key: string): Promise<Buffer | undefined> {
    return this.call(async (options) => {
      const found = await this.client.getObject({ ...this.bucket, Key }, options).catch(unlessGone);
      const bytes = await found?.Body?.transformToByteArray();
      return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    });
  }

  async stat(Key: string): Promise<BlobInfo | undefined> {
    const found = await this.call((options) =>
      this.client.headObject({ ...this.bucket, Key }, options).catch(unlessGone),
    );
    if (!found) return undefined;
    return { byteLength: found.ContentLength ?? 0, isLinked: false, version: found.ETag ?? '' };
  }

  async holds(key: string, bytes: Buffer): Promise<boolean> {
    const info = await this.stat(key);
    if (info?.byteLength !== bytes.length) return false;
    // An ETag is the object's MD5, except with some kinds of encryption and in some stores.
    if (info.version === `"${createHash('md5').update(bytes).digest('hex')}"`) return true;
    return (await this.get(key))?.equals(bytes) ?? false;
  }

  async delete(Key: string): Promise<void> {
    await this.call((options) => this.client.deleteObject({ ...this.bucket, Key }, options));
  }

  async *keys(): AsyncIterable<string[]> {
    let ContinuationToken: string | undefined;
    do {
      const page = await this.call((options) =>
        this.client.listObjectsV2({ ...this.bucket, ContinuationToken }, options),
      );
      yield (page.Contents ?? []).flatMap(({ Key }) => Key ?? []);
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  /** S3 has no way to ask. */
  isFull(): Promise<boolean> {
    return Promise.resolve(false);
  }

  private async call<Result>(
    send: (options: { abortSignal: AbortSignal }) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await send({ abortSignal: AbortSignal.timeout(CALL_MS) });
    } catch (cause) {
      this.logger.warn(`${this.location} failed: ${messageOf(cause)}`);
      // Only its name, as the message may give away an address.
      const kind = cause instanceof Error && cause.name !== 'Error' ? cause.name : 'no answer';
      throw new PentimentoError(
        'UNAVAILABLE',
        `The image store cannot be used (${kind}); try again shortly, or check PENTIMENTO_S3_BUCKET, its endpoint and its credentials.`,
        undefined,
        { cause },
      );
    }
  }
}

function unlessGone(error: unknown): undefined {
  if (error instanceof NoSuchKey || error instanceof NotFound) return undefined;
  throw error;
}
