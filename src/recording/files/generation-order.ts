import { basename } from 'node:path';
import { release } from '../../common/own-memory.js';
import { type Generation, readGeneration } from '../../formats/read-generation.js';
import { compareNames } from './file-names.js';
import { failureOf, type ImportFile, readWithinLimit } from './source-file.js';

export type Dated<File extends ImportFile = ImportFile> = File & { timestamp: Date };

export function byGeneration(a: Dated, b: Dated): number {
  return a.timestamp.getTime() - b.timestamp.getTime() || compareNames(a.image.name, b.image.name);
}

/** How and when a file was made. An iteration cannot be mended later, so a needed sidecar must be read. */
export async function generationOf(
  { image, sidecars }: ImportFile,
  bytes: Buffer,
): Promise<Generation & { timestamp: Date }> {
  let generation = readGeneration(bytes, [], image.name);
  if (generation.prompt === '' && sidecars.length > 0) {
    const texts = sidecars.map(async (sidecar) => {
      try {
        return { name: sidecar.name, bytes: await readWithinLimit(sidecar) };
      } catch (cause) {
        const { reason } = failureOf(sidecar.name, cause);
        throw new Error(`Its sidecar ${basename(sidecar.name)} is needed. ${reason}`, { cause });
      }
    });
    generation = readGeneration(bytes, await Promise.all(texts), image.name);
  }
  return { ...generation, timestamp: generation.timestamp ?? image.modifiedAt };
}

/** A file that cannot be read takes its modification time, and fails when it is imported. */
export async function dated<File extends ImportFile>(file: File): Promise<Dated<File>> {
  try {
    const bytes = await readWithinLimit(file.image);
    const { timestamp } = await generationOf(file, bytes);
    release(bytes);
    return { ...file, timestamp };
  } catch {
    return { ...file, timestamp: file.image.modifiedAt };
  }
}
