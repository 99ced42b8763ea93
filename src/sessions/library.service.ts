import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { PentimentoError } from '../common/pentimento.error.js';
import { decodeTextFile } from '../common/text-file.js';
import { BlobStore } from '../images/blob-store.js';
import { OriginalsService } from '../images/originals.service.js';
import { LibraryRepository } from './library.repository.js';

const LIBRARY_ID_KEY = 'library-id';
const IMAGES_SAMPLED = 20;

const CHECK_MS = 5_000;
const PAIR_ADVICE =
  'set DATABASE_URL and PENTIMENTO_DATA_DIR (or PENTIMENTO_S3_BUCKET) to a pair that belong together';

/** A library is a database and the image store that belongs with it. */
@Injectable()
export class LibraryService implements OnModuleInit {
  constructor(
    private readonly library: LibraryRepository,
    private readonly blobs: BlobStore,
    private readonly originals: OriginalsService,
  ) {}

  /** With the wrong database, one library's clean-up would delete another's images. */
  async onModuleInit(): Promise<void> {
    const { id, isNew } = await this.library.get();
    const storeId = await this.storeId();
    if (storeId === id) return;

    const { location } = this.blobs;
    if (storeId || (isNew && (await this.storeHasOnlyOtherImages()))) {
      // A replica that started with us may have written the id and the demo meanwhile.
      if ((await this.storeId()) === id) return;
      throw new PentimentoError(
        'CONFLICT',
        `The images in ${location} belong to another database; ${PAIR_ADVICE}, or to a new pair.`,
      );
    }
    if (!(await this.storeHasOurImages())) {
      throw new PentimentoError(
        'CONFLICT',
        `This database's images are not in ${location}; ${PAIR_ADVICE}, or, if the images are lost, write ${id} to ${location}/${LIBRARY_ID_KEY} to go on without them, and import their files again to put them back.`,
      );
    }
    await this.blobs.put(LIBRARY_ID_KEY, Buffer.from(`${id}\n`));
  }

  /** Runs `work` at a library's first start, and again at the next if that one was cut short. */
  async whenNew(work: () => Promise<void>): Promise<void> {
    if (!(await this.library.get()).isNew) return;
    await work();
    await this.library.markUsed();
  }

  /** Resolves if both the database and the image store answer in time, and the disk is not full. */
  async check(): Promise<void> {
    const late = sleep(CHECK_MS, 'late', { ref: false });
    if ((await Promise.race([this.probe(), late])) === 'late') {
      throw new PentimentoError('UNAVAILABLE', 'Storage is not answering; try again shortly.');
    }
  }

  /** True of a new library, and of one whose store has lost only its id. */
  private async storeHasOurImages(): Promise<boolean> {
    for (const hash of await this.library.newestImageHashes(IMAGES_SAMPLED)) {
      if ((await this.originals.examine(hash)) === 'missing') return false;
    }
    return true;
  }

  /** A new database that took such a store for its own would count every image as an orphan. */
  private async storeHasOnlyOtherImages(): Promise<boolean> {
    if ((await this.library.newestImageHashes(1)).length > 0) return false;
    for await (const files of this.originals.files()) if (files.length > 0) return true;
    return false;
  }

  /** The user may have written it, and Windows PowerShell writes UTF-16. */
  private async storeId(): Promise<string | undefined> {
    const bytes = await this.blobs.get(LIBRARY_ID_KEY);
    return bytes && decodeTextFile(bytes).trim();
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
