import { INTERMEDIATE, isIntermediate } from '../../generators/intermediates.js';
import { contentHashOf } from '../../images/formats/content-hash.js';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { InspectedImage } from '../../images/image.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { DiskFile } from '../files/disk-file.js';
import { type FileGeneration, generationOf } from '../files/file-generation.js';
import { type ImportFile, readWithinLimit } from '../files/source-file.js';
import { leftOut, SkippedFileError } from './import-report.js';
import type { ImportedFileDto } from './import.dto.js';
import { type PictureKey, pictureKeyOf } from './lookup/picture-key.js';

export interface LoadedFile extends InspectedImage {
  name: string;
  /** Below the folder that is being imported. */
  path: string;
  key: PictureKey;
  generation: FileGeneration;
  /** Its time in the order of the import, which may be later than when it was made. */
  timestamp: Date;
}

/** Reads a whole file and its metadata. Rejects unless it is a picture that belongs in a session. */
export async function loadFile(
  file: ImportFile,
  path: string,
  target?: Buffer,
): Promise<LoadedFile> {
  const { image } = file;
  const { name } = image;
  const reading =
    target && image instanceof DiskFile ? image.readInto(target) : readWithinLimit(image);
  const { bytes, facts } = await inspectImage(await reading);
  const generation = await generationOf(file, bytes);
  if (isIntermediate(bytes, generation, name)) throw new SkippedFileError(INTERMEDIATE);
  const key = pictureKeyOf(contentHashOf(bytes), name, generation.prompt);
  return { name, path, bytes, facts, key, generation, timestamp: generation.timestamp };
}

interface LoadedBatch {
  files: LoadedFile[];
  rejected: ImportedFileDto[];
  /** Whether one of its pictures is in the batch before, too. */
  repeatsPrevious: boolean;
}

/** Reads an import's batches into memory, one after another. */
export class BatchLoader {
  private readonly turns = new Semaphore(1, Infinity);
  private newest?: Date;
  private previousPictures = new Set<string>();

  constructor(
    private readonly pathOf: (name: string) => string,
    private readonly link: boolean,
  ) {}

  /** The images are read into `buffer`, if one is given. */
  load(batch: ImportFile[], buffer?: Buffer): Promise<LoadedBatch> {
    return this.turns.run(1, async () => {
      const rejected: ImportedFileDto[] = [];
      let offset = 0;
      const loading = batch.map(async (file) => {
        const { image } = file;
        const origin =
          image instanceof DiskFile ? { path: image.path, link: this.link } : undefined;
        const target = buffer?.subarray(offset, offset + image.byteLength);
        offset += image.byteLength;
        try {
          return [{ ...(await loadFile(file, this.pathOf(image.name), target)), origin }];
        } catch (error) {
          rejected.push(leftOut(image.name, error));
          return [];
        }
      });
      const files = (await Promise.all(loading)).flat();

      // A file that the plan put after a newer one, its source, must not count as an older file.
      for (const file of files) {
        if (this.newest && this.newest > file.timestamp) file.timestamp = this.newest;
        this.newest = file.timestamp;
      }
      const pictures = files.map(({ key }) => key.contentHash);
      const repeatsPrevious = pictures.some((hash) => this.previousPictures.has(hash));
      this.previousPictures = new Set(pictures);
      return { files, rejected, repeatsPrevious };
    });
  }
}
