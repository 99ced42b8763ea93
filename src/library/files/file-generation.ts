import { basename } from 'node:path';
import { TEXT_BYTES } from '../../generators/containers/embedded-text.js';
import { isXmpSidecar, type Sidecar } from '../../generators/file-metadata.js';
import { type Generation, readGeneration } from '../../generators/read-generation.js';
import { LIMITS } from '../../platform/limits.js';
import { storableName } from './file-names.js';
import { failureOf, type ImportFile, readWithinLimit, type SourceFile } from './source-file.js';

export interface FileGeneration extends Generation {
  timestamp: Date;
  /** Those that are kept with the iteration, by their names without folders. */
  sidecars: Sidecar[];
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
