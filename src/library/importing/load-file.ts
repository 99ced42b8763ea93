import { INTERMEDIATE, isIntermediate } from '../../generators/intermediates.js';
import { contentHashOf } from '../../images/formats/content-hash.js';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { InspectedImage } from '../../images/image.js';
import { DiskFile } from '../files/disk-file.js';
import { type FileGeneration, generationOf } from '../files/file-generation.js';
import { type ImportFile, readWithinLimit } from '../files/source-file.js';
import { SkippedFileError } from './import-report.js';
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
