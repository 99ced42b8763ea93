interface Sized {
  image: { byteLength: number };
  sidecars: { byteLength: number }[];
}

export interface BatchLimits {
  files: number;
  bytes: number;
}

/** What an import holds in memory, and commits, at a time. */
export const IMPORT_BATCH: BatchLimits = { files: 64, bytes: 24 * 1024 * 1024 };

export function bytesOf(files: readonly Sized[]): number {
  return files
    .flatMap(({ image, sidecars }) => [image, ...sidecars])
    .reduce((sum, { byteLength }) => sum + byteLength, 0);
}

/** Cuts files into runs within the limits, keeping their order. A larger file goes alone. */
export function inBatches<File extends Sized>(
  files: readonly File[],
  limits: BatchLimits,
): File[][] {
  const batches: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const size = bytesOf([file]);
    const last = batches.at(-1);
    if (last && last.length < limits.files && bytes + size <= limits.bytes) {
      last.push(file);
      bytes += size;
    } else {
      batches.push([file]);
      bytes = size;
    }
  }
  return batches;
}
