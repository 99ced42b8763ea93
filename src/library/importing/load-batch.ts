import { INTERMEDIATE, isIntermediate } from '../../generators/intermediates.js';
import { contentHashOf } from '../../images/content-hash.js';
import { inspectImage } from '../../images/inspect-image.js';
import { DiskFile } from '../files/disk-file.js';
import { byGeneration, type Dated, generationOf } from '../files/generation-order.js';
import { failureOf, type ImportFile, readWithinLimit } from '../files/source-file.js';
import { sourcesFirst } from '../files/sources-first.js';
import type { LoadedFile } from './file-appender.service.js';
import { failed } from './import-report.js';
import type { ImportedFileDto } from './import.dto.js';

/** `timestamp` is set where the whole import has been sorted already. */
export type BatchFile = ImportFile & { timestamp?: Date };

export interface LoadedBatch {
  /** In the order in which they are to be added. */
  files: LoadedFile[];
  /** With those that are skipped. */
  failures: ImportedFileDto[];
  /** The lent buffer that the files lie in, if any. */
  buffer?: Buffer;
}

interface LoadOptions {
  link: boolean;
  /** Room for all the images, which otherwise get a buffer each. */
  buffer?: Buffer;
  /** Gives a file's `source.path` from its name. */
  pathOf: (name: string) => string;
}

/** Reads files into memory, with their metadata. It reports a file that fails, and never rejects. */
export async function loadBatch(batch: BatchFile[], options: LoadOptions): Promise<LoadedBatch> {
  const files: Dated<ImportFile & LoadedFile>[] = [];
  const failures: ImportedFileDto[] = [];
  let offset = 0;
  await Promise.all(
    batch.map(async (file) => {
      const target = options.buffer?.subarray(offset, offset + file.image.byteLength);
      offset += file.image.byteLength;
      try {
        const loaded = await loadFile(file, options, target);
        const { bytes, generation, name } = loaded;
        if (!isIntermediate(bytes, generation, name)) files.push(loaded);
        else failures.push({ name, status: 'skipped', reason: INTERMEDIATE, warnings: [] });
      } catch (error) {
        failures.push(failed(failureOf(file.image.name, error)));
      }
    }),
  );
  return { files: sourcesFirst(files.sort(byGeneration)), failures, buffer: options.buffer };
}

export function shareAnImage(a: LoadedBatch, b: LoadedBatch): boolean {
  const hashes = new Set(a.files.map(({ contentHash }) => contentHash));
  return b.files.some(({ contentHash }) => hashes.has(contentHash));
}

async function loadFile(
  file: BatchFile,
  { link, pathOf }: LoadOptions,
  target?: Buffer,
): Promise<Dated<ImportFile & LoadedFile>> {
  const { name } = file.image;
  const bytes =
    target && file.image instanceof DiskFile
      ? await file.image.readInto(target)
      : await readWithinLimit(file.image);
  const image = await inspectImage(bytes);
  const generation = await generationOf(file, image.bytes);
  return {
    ...file,
    ...image,
    timestamp: file.timestamp ?? generation.timestamp,
    imageHash: image.facts.hash,
    contentHash: contentHashOf(image.bytes),
    inputs: generation.inputs,
    origin: file.image instanceof DiskFile ? { path: file.image.path, link } : undefined,
    name,
    path: pathOf(name),
    generation,
  };
}
