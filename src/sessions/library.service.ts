import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { BlobStore } from '../images/blob-store.js';
import { LibraryRepository } from './library.repository.js';

const LIBRARY_ID_KEY = 'library-id';

const CHECK_MS = 5_000;
const PAIR_ADVICE =
  'set DATABASE_URL and PENTIMENTO_DATA_DIR (or PENTIMENTO_S3_BUCKET) to a pair that belong together';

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
    const storeId = await this.storeId();
    if (storeId === id) return;
    if (storeId === undefined && !holdsImages) {
      await this.blobs.put(LIBRARY_ID_KEY, Buffer.from(`${id}\n`));
      return;
    }
    const { location } = this.blobs;
    throw new PentimentoError(
      'CONFLICT',
      storeId === undefined
        ? `This database's images are not in ${location}; ${PAIR_ADVICE}, or, if the images are lost for good, write ${id} to ${location}/${LIBRARY_ID_KEY} to go on without them.`
        : `The images in ${location} belong to another database; ${PAIR_ADVICE}, or to a new pair.`,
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

  private async storeId(): Promise<string | undefined> {
    return (await this.blobs.get(LIBRARY_ID_KEY))?.toString().trim();
  }

  private async probe(): Promise<void> {
    const [{ id }, storeId] = await Promise.all([this.library.get(), this.storeId()]);
    if (storeId !== id) {
      throw new PentimentoError('UNAVAILABLE', "The image store is gone or is another library's.");
    }
    if (await this.blobs.isFull()) {
      throw new PentimentoError('UNAVAILABLE', 'The disk is full; free some space.');
    }
  }
}
