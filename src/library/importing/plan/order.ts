// The order of an import. The page uses it too, so it imports nothing that a browser lacks.
import { compareNames } from '../../files/file-names.js';
import type { Dated } from './plan-import.js';

interface Timed {
  image: { name: string };
  timestamp: Date;
}

export function byGeneration(a: Timed, b: Timed): number {
  return a.timestamp.getTime() - b.timestamp.getTime() || compareNames(a.image.name, b.image.name);
}

/**
 * Puts each of these sorted files after the pictures that went into it, where a hash proves that
 * they did. Times alone are not enough, because copying a folder scrambles them.
 */
export function sourcesFirst<File extends Dated>(sorted: readonly File[]): File[] {
  const unplaced = new Set(sorted.map(({ imageHash }) => imageHash));
  const waiting = new Map<string, File[]>();
  const ordered: File[] = [];
  for (const next of sorted) {
    const due = [next];
    for (const file of due) {
      const awaited = file.inputs?.find(
        ({ imageHash }) => imageHash && imageHash !== file.imageHash && unplaced.has(imageHash),
      );
      if (awaited?.imageHash) {
        const others = waiting.get(awaited.imageHash);
        if (others) others.push(file);
        else waiting.set(awaited.imageHash, [file]);
        continue;
      }
      ordered.push(file);
      unplaced.delete(file.imageHash);
      for (const freed of waiting.get(file.imageHash ?? '') ?? []) due.push(freed);
      waiting.delete(file.imageHash ?? '');
    }
  }
  // Sidecars can name each other's pictures, and then no order is right.
  const stuck = new Set([...waiting.values()].flat());
  return [...ordered, ...sorted.filter((file) => stuck.has(file))];
}
