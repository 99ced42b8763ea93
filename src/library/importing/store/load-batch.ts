import { DiskFile } from '../../files/disk-file.js';
import type { ImportFile } from '../../files/source-file.js';
import { leftOut } from '../import-report.js';
import type { ImportedFileDto } from '../import.dto.js';
import { type LoadedFile, loadFile } from '../load-file.js';

export interface LoadedBatch {
  files: LoadedFile[];
  rejected: ImportedFileDto[];
  /** Whether one of its pictures is in the batch before, too. */
  repeatsPrevious: boolean;
}

/**
 * Gives the function that reads an import's batches into memory. Call it for each, in order. The
 * images are read into `buffer`, if one is given.
 */
export function createBatchLoader(
  pathOf: (name: string) => string,
  link: boolean,
): (batch: ImportFile[], buffer?: Buffer) => Promise<LoadedBatch> {
  let newest: Date | undefined;
  let previousPictures = new Set<string>();
  let previousLoad: Promise<unknown> | undefined;

  const load = async (
    batch: ImportFile[],
    buffer?: Buffer,
    after?: Promise<unknown>,
  ): Promise<LoadedBatch> => {
    const rejected: ImportedFileDto[] = [];
    let offset = 0;
    const loading = batch.map(async (file) => {
      const { image } = file;
      const origin = image instanceof DiskFile ? { path: image.path, link } : undefined;
      const target = buffer?.subarray(offset, offset + image.byteLength);
      offset += image.byteLength;
      try {
        return [{ ...(await loadFile(file, pathOf(image.name), target)), origin }];
      } catch (error) {
        rejected.push(leftOut(image.name, error));
        return [];
      }
    });
    const files = (await Promise.all(loading)).flat();
    await after;

    // A file that the plan put after a newer one, its source, must not count as an older file.
    for (const file of files) {
      if (newest && newest > file.timestamp) file.timestamp = newest;
      newest = file.timestamp;
    }
    const pictures = files.map(({ key }) => key.contentHash);
    const repeatsPrevious = pictures.some((hash) => previousPictures.has(hash));
    previousPictures = new Set(pictures);
    return { files, rejected, repeatsPrevious };
  };

  return (batch, buffer) => {
    const loaded = load(batch, buffer, previousLoad);
    // Without its result, which would keep the batch's bytes in memory.
    previousLoad = loaded.then(() => undefined);
    return loaded;
  };
}
