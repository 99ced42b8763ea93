import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { BlobStore } from '../images/blob-store.js';
import { LibraryRepository } from './library.repository.js';

export const LIBRARY_ID_KEY = 'library-id';

const CHECK_MS = 5_000;

/** A library is a database and the image store that belongs with it. */
@Injectable()
export class LibraryService implements OnModuleInit {
  constructor(
    private readonly library: LibraryRepository,
    private readonly blobs: BlobStore,
  ) {}

  /** With the wrong database, one library's clean-up would delete another's images. */
  async onModuleInit(): Promise<void> {
    const { id } = await this.library.get();
    // Asked first: a replica marks the store before it can record an image, so never too late.
    const holdsImages = await this.library.holdsImages();
    const storeId = (await this.blobs.get(LIBRARY_ID_KEY))?.toString().trim();
    if (storeId === id) return;
    if (storeId === undefined && !holdsImages) {
      await this.blobs.put(LIBRARY_ID_KEY, Buffer.from(`${id}\n`));
      return;
    }
    const fault =
      storeId === undefined
        ? `This database's images are not in ${this.blobs.location}`
        : `The images in ${this.blobs.location} belong to another database`;
    throw new PentimentoError(
      'CONFLICT',
      `${fault}; set DATABASE_URL and PENTIMENTO_DATA_DIR (or PENTIMENTO_S3_BUCKET) to a pair that belong together, or to a new pair.`,
    );
  }

  /** Runs `work` at a library's first start, and again at the next if that one was cut short. */
  async whenNew(work: () => Promise<void>): Promise<void> {
    if (!(await this.library.get()).isNew) return;
    await work();
    await this.library.markUsed();
  }

  /** Resolves if both the database and the image store answer in good time, and there is room. */
  async check(): Promise<void> {
    const late = sleep(CHECK_MS, 'late', { ref: false });
    if ((await Promise.race([this.probe(), late])) === 'late') {
      throw new PentimentoError('UNAVAILABLE', 'Storage is not answering; try again shortly.');
    }
  }

  private async probe(): Promise<void> {
    const [, marked] = await Promise.all([this.library.get(), this.blobs.has(LIBRARY_ID_KEY)]);
    if (!marked) throw new PentimentoError('UNAVAILABLE', 'The image store has gone missing.');
    if (await this.blobs.isFull()) {
      throw new PentimentoError('UNAVAILABLE', 'The disk is full; free some space.');
    }
  }
}
