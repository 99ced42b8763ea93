import { Injectable } from '@nestjs/common';
import { OriginalsService, type StoredFile } from '../../images/originals.service.js';
import { BlobStore } from '../../images/store/blob-store.js';
import { ImageSweeper } from '../../sessions/storage/image-sweeper.service.js';
import { ReleasedImagesRepository } from '../../sessions/storage/released-images.repository.js';
import { ImageUseRepository } from './image-use.repository.js';
import {
  type FindingDto,
  MAX_FINDINGS,
  type RemovalDto,
  type VerificationDto,
} from './verification.dto.js';

/** Compares the image store with the database, while both are in use. */
@Injectable()
export class VerifyService {
  constructor(
    private readonly imageUse: ImageUseRepository,
    private readonly originals: OriginalsService,
    private readonly blobs: BlobStore,
    private readonly released: ReleasedImagesRepository,
    private readonly sweeper: ImageSweeper,
  ) {}

  /** Orphans belong to no namespace, so only the store's keeper is told of them. */
  async verify(isKeeper: boolean): Promise<VerificationDto> {
    const counts = { checked: 0, missing: 0, corrupt: 0, orphaned: 0, leftover: 0 };
    const findings: FindingDto[] = [];
    const addFinding = (finding: FindingDto): void => {
      counts[finding.problem]++;
      if (findings.length < MAX_FINDINGS) findings.push(finding);
    };

    for await (const hashes of this.imageUse.held()) {
      counts.checked += hashes.length;
      for (const hash of hashes) {
        const finding = await this.findDamage(hash);
        if (finding) addFinding(finding);
      }
    }
    for await (const { hash, isPartial } of isKeeper ? this.orphanedFiles() : []) {
      addFinding({ problem: isPartial ? 'leftover' : 'orphaned', hash, holders: [] });
    }
    return { counts, findings };
  }

  async removeOrphans(): Promise<RemovalDto> {
    const removed = { orphaned: 0, leftover: 0 };
    for await (const { key, hash, isPartial } of this.orphanedFiles()) {
      // The sweeper removes images, as someone may record it again at any moment.
      await (isPartial ? this.blobs.delete(key) : this.released.add([hash]));
      removed[isPartial ? 'leftover' : 'orphaned']++;
    }
    await this.sweeper.sweep();
    return removed;
  }

  private async findDamage(hash: string): Promise<FindingDto | undefined> {
    if (Buffer.isBuffer(await this.originals.examine(hash))) return undefined;
    // It may have been deleted, and even recorded again, since it was listed.
    return this.released.withoutRemoval(async () => {
      const holders = await this.imageUse.findHolders(hash);
      if (holders.length === 0) return undefined;
      const problem = await this.originals.examine(hash);
      return Buffer.isBuffer(problem) ? undefined : { problem, hash, holders };
    });
  }

  private async *orphanedFiles(): AsyncIterable<StoredFile> {
    for await (const files of this.originals.files()) {
      for (const file of await this.filterOrphans(files)) {
        // It may have been swept, recorded again or renamed into place since it was listed.
        const isOrphan = await this.released.withoutRemoval(
          async () =>
            (await this.blobs.has(file.key)) && (await this.filterOrphans([file])).length > 0,
        );
        if (isOrphan) yield file;
      }
    }
  }

  private async filterOrphans(files: StoredFile[]): Promise<StoredFile[]> {
    const hashes = files.map(({ hash }) => hash);
    const uses = await this.imageUse.findUses(hashes);
    return files.filter(({ hash, isPartial }) => {
      const use = uses.get(hash);
      return use && !use.leased && (isPartial || !(use.held || use.released));
    });
  }
}
