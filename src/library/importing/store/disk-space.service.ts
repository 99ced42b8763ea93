import { stat, statfs } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { BlobStore } from '../../../images/store/blob-store.js';
import { Settings } from '../../../platform/config/settings.js';
import { unlessMissing } from '../../../platform/errors/failure.js';

const MIB = 1024 * 1024;
const SPARE_BYTES = 2 * MIB;
/** The embedded database extends its log 16 MiB at a time, and stops if it cannot. */
const DATABASE_BYTES = 16 * MIB;

@Injectable()
export class DiskSpace {
  constructor(
    private readonly blobs: BlobStore,
    private readonly settings: Settings,
  ) {}

  /** How many bytes of images an import may add, and still leave the library room to work. */
  async forImages(): Promise<number> {
    const { isRemote, location } = this.blobs;
    const disk = isRemote ? undefined : await statfs(location).catch(unlessMissing);
    // Some network file systems report no size at all.
    if (!disk || disk.blocks === 0) return Infinity;
    const { databaseUrl, dataDir } = this.settings;
    const hasDatabase = !databaseUrl && (await stat(dataDir)).dev === (await stat(location)).dev;
    return disk.bavail * disk.bsize - SPARE_BYTES - (hasDatabase ? DATABASE_BYTES : 0);
  }
}
