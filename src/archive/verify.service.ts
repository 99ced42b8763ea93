import { Injectable } from '@nestjs/common';
import { BlobStore } from '../images/blob-store.js';
import { OriginalsService, type StoredFile } from '../images/originals.service.js';
import { ImageSweeper } from '../sessions/image-sweeper.service.js';
import { ReleasedImagesRepository } from '../sessions/released-images.repository.js';
import {
  type FindingDto,
  MOST_FINDINGS,
  type RemovalDto,
  type VerificationDto,
} from './dto/verification.dto.js';
import { ImageUseRepository } from './image-use.repository.js';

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

  async verify(): Promise<VerificationDto> {
    const counts = { checked: 0, missing: 0, corrupt: 0, orphaned: 0, leftover: 0 };
    const findings: FindingDto[] = [];
    const note = (finding: FindingDto): void => {
      counts[finding.problem]++;
      if (findings.length < MOST_FINDINGS) findings.push(finding);
    };

    for await (const hashes of this.imageUse.held()) {
      counts.checked += hashes.length;
      for (const hash of hashes) {
        const finding = await this.damageTo(hash);
        if (finding) note(finding);
      }
    }
    for await (const { hash, isPartial } of this.strays()) {
      note({ problem: isPartial ? 'leftover' : 'orphaned', hash, holders: [] });
    }
    return { counts, findings };
  }

  async removeOrphans(): Promise<RemovalDto> {
    const removed = { orphaned: 0, leftover: 0 };
    for await (const { key, hash, isPartial } of this.strays()) {
      // An image goes by way of the sweeper, as someone may record it again at any moment.
      await (isPartial ? this.blobs.delete(key) : this.released.add([hash]));
      removed[isPartial ? 'leftover' : 'orphaned']++;
    }
    await this.sweeper.sweep();
    return removed;
  }

  private async damageTo(hash: string): Promise<FindingDto | undefined> {
    if (Buffer.isBuffer(await this.originals.examine(hash))) return undefined;
    // It may have been deleted, and even recorded again, since it was listed.
    const before = await this.imageUse.holdersOf(hash);
    const problem = await this.originals.examine(hash);
    if (before.length === 0 || Buffer.isBuffer(problem)) return undefined;
    const holders = await this.imageUse.holdersOf(hash);
    return holders.length > 0 ? { problem, hash, holders } : undefined;
  }

  private async *strays(): AsyncIterable<StoredFile> {
    for await (const files of this.originals.files()) {
      const uses = await this.imageUse.useOf(files.map(({ hash }) => hash));
      for (const file of files) {
        const use = uses.get(file.hash);
        const isWanted = !use || use.busy || (!file.isPartial && (use.held || use.released));
        // It may have been swept, or renamed into place, since it was listed.
        if (!isWanted && (await this.blobs.has(file.key))) yield file;
      }
    }
  }
}
