import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { decodeTextFile } from '../../platform/files/text-file.js';
import { BlobStore } from './blob-store.js';

export const LIBRARY_ID_KEY = 'library-id';

/** Refuses writes once the store is no longer this library's, as when its drive is unmounted. */
@Injectable()
export class StoreGuard {
  /** The id that the store must hold. It is unset while the store is not known to be the right one. */
  libraryId?: string;

  constructor(private readonly blobs: BlobStore) {}

  /** The user may have written it, and Windows PowerShell writes UTF-16. */
  async storeId(): Promise<string | undefined> {
    const bytes = await this.blobs.get(LIBRARY_ID_KEY);
    return bytes && decodeTextFile(bytes).trim();
  }

  async check(): Promise<void> {
    if (this.libraryId && (await this.storeId()) === this.libraryId) return;
    throw new PentimentoError(
      'UNAVAILABLE',
      "The image store is gone or is not this library's; mount it again, or restart Pentimento to learn the cause.",
    );
  }

  /** A bucket cannot be unmounted, so it is spared the request. */
  async checkForWrite(): Promise<void> {
    if (!this.blobs.isRemote || !this.libraryId) await this.check();
  }
}
