import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { OriginalsService } from '../../images/originals.service.js';
import { BlobStore } from '../../images/store/blob-store.js';
import { LIBRARY_ID_KEY, StoreGuard } from '../../images/store/store-guard.service.js';
import { Settings } from '../../platform/config/settings.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Library } from '../entities/library.entity.js';
import { LibraryRepository } from './library.repository.js';
import { RollCall } from './roll-call.service.js';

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
    private readonly guard: StoreGuard,
    private readonly rollCall: RollCall,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    const { location } = this.blobs;
    const library = await this.library.withLock(async (locked) => {
      await this.pairWithStore(locked);
      // A first store is noted under the lock, so that a service with another one is refused.
      if (locked.storeLocation === null) await this.library.setStoreLocation(locked, location);
      return locked;
    });
    if (this.settings.databaseUrl) await this.rollCall.attend(library.id);
    await this.library.setStoreLocation(library, location);
    this.guard.libraryId = library.id;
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

  /** With the wrong database, one library's clean-up would delete another's images. */
  private async pairWithStore(library: Library): Promise<void> {
    const { id, isNew, storeLocation } = library;
    const storeId = await this.guard.storeId();
    if (storeId === id) return;

    const { location } = this.blobs;
    if (storeId || (isNew && (await this.storeHasOnlyOtherImages()))) {
      throw new PentimentoError(
        'CONFLICT',
        `The images in ${location} belong to another database; ${PAIR_ADVICE}, or to a new pair.`,
      );
    }
    if (!(await this.mayAdoptStore(library))) {
      const elsewhere =
        storeLocation && storeLocation !== location ? ` but in ${storeLocation}` : '';
      throw new PentimentoError(
        'CONFLICT',
        `This database's images are not in ${location}${elsewhere}; ${PAIR_ADVICE}, or, if the images are lost, write ${id} to ${location}/${LIBRARY_ID_KEY} to go on without them, and import their files again to put them back.`,
      );
    }
    await this.blobs.put(LIBRARY_ID_KEY, Buffer.from(`${id}\n`));
  }

  /** True of a library that has had no store yet, and of a store that has lost only its id. */
  private async mayAdoptStore({ isNew, storeLocation }: Library): Promise<boolean> {
    const hashes = await this.library.newestImageHashes(IMAGES_SAMPLED);
    // Without an image to look for, a database on a server may have its store on another machine.
    if (hashes.length === 0) return !this.settings.databaseUrl || (isNew && storeLocation === null);
    const versions = await this.originals.versionsOf(hashes);
    return !versions.includes(undefined);
  }

  /** A new database that took such a store for its own would count every image as an orphan. */
  private async storeHasOnlyOtherImages(): Promise<boolean> {
    if ((await this.library.newestImageHashes(1)).length > 0) return false;
    for await (const files of this.originals.files()) if (files.length > 0) return true;
    return false;
  }

  private async probe(): Promise<void> {
    const [{ id }] = await Promise.all([this.library.get(), this.guard.check()]);
    if (id !== this.guard.libraryId) {
      throw new PentimentoError('UNAVAILABLE', "The database is now another library's.");
    }
    if (await this.blobs.isFull()) {
      throw new PentimentoError('UNAVAILABLE', 'The disk is full; free some space.');
    }
  }
}
