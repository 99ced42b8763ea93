import { basename } from 'node:path';
import { TEXT_BYTES } from '../../generators/containers/embedded-text.js';
import { isXmpSidecar, type Sidecar } from '../../generators/file-metadata.js';
import { type Generation, readGeneration } from '../../generators/read-generation.js';
import { freeBytes } from '../../platform/common/free-bytes.js';
import { LIMITS } from '../../platform/common/limits.js';
import type { NamedInput } from '../../platform/common/provenance.js';
import { sha256 } from '../../platform/common/sha256.js';
import { DiskFile } from './disk-file.js';
import { compareNames, storableName } from './file-names.js';
import { readWithoutPixels } from './read-without-pixels.js';
import { failureOf, type ImportFile, readWithinLimit, type SourceFile } from './source-file.js';

export type Dated<File extends ImportFile = ImportFile> = File & {
  timestamp: Date;
  /** Its SHA-256, where that is known, and the pictures that went into it. */
  imageHash?: string;
  inputs?: NamedInput[];
};

export interface FileGeneration extends Generation {
  timestamp: Date;
  /** Those that are kept with the iteration, by their names without folders. */
  sidecars: Sidecar[];
}

export function byGeneration(a: Dated, b: Dated): number {
  return a.timestamp.getTime() - b.timestamp.getTime() || compareNames(a.image.name, b.image.name);
}

/** How and when a file was made. It fails on an unreadable sidecar only if it finds no prompt. */
export async function generationOf(
  { image, sidecars: files }: ImportFile,
  bytes: Buffer,
): Promise<FileGeneration> {
  const { sidecars, failure } = await readSidecars(files);
  const generation = readGeneration(bytes, sidecars, image.name);
  if (failure && generation.prompt === '') throw failure;
  return {
    ...generation,
    timestamp: generation.timestamp ?? image.modifiedAt,
    sidecars: sidecars.filter((sidecar) => sidecar.bytes.length <= TEXT_BYTES),
  };
}

async function readSidecars(
  files: readonly SourceFile[],
): Promise<{ sidecars: Sidecar[]; failure?: Error }> {
  const byName = new Map(files.map((file) => [storableName(basename(file.name)), file]));
  const sidecars: Sidecar[] = [];
  let failure: Error | undefined;
  for (const [name, file] of [...byName].slice(0, LIMITS.sidecars)) {
    try {
      sidecars.push({ name, bytes: await readWithinLimit(file) });
    } catch (cause) {
      if (isXmpSidecar(file)) continue;
      const { reason } = failureOf(name, cause);
      failure ??= new Error(`Its sidecar ${name} is needed. ${reason}`, { cause });
    }
  }
  return { sidecars, failure };
}

/** A file that cannot be read takes its modification time, and fails when it is imported. */
export async function withTimestamp<File extends ImportFile>(file: File): Promise<Dated<File>> {
  try {
    const { timestamp, inputs } = await readMetadata(file);
    return { ...file, timestamp, inputs };
  } catch {
    return { ...file, timestamp: file.image.modifiedAt };
  }
}

/** Reads a file's pixels only if it must, as when its prompt is hidden in them. */
async function readMetadata(file: ImportFile): Promise<FileGeneration> {
  const { image, sidecars } = file;
  // With a sidecar, read it all: its prompt would hide one that is stored in the pixels.
  const part =
    image instanceof DiskFile && sidecars.length === 0 && (await readWithoutPixels(image));
  const skimmed = part ? await generationOf(file, part) : undefined;
  if (skimmed?.prompt) return skimmed;
  const bytes = await readWithinLimit(image);
  const generation = await generationOf(file, bytes);
  freeBytes(bytes);
  return generation;
}

/** Adds the hashes that `sourcesFirst` needs. It needs none unless a file names an input by its hash. */
export async function withHashes<File extends Dated>(
  files: File[],
  signal?: AbortSignal,
): Promise<File[]> {
  if (!files.some(({ inputs }) => inputs?.some(({ imageHash }) => imageHash))) return files;
  const hashed: File[] = [];
  for (const file of files) {
    const bytes =
      (file.imageHash ?? signal?.aborted)
        ? undefined
        : await readWithinLimit(file.image).catch(() => undefined);
    hashed.push(bytes ? { ...file, imageHash: await sha256(bytes) } : file);
    if (bytes) freeBytes(bytes);
  }
  return hashed;
}
