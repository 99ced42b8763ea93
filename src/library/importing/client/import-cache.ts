import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeDurably } from '../../../platform/files/durable-file.js';
import { type DiskFile, stampOf } from '../../files/disk-file.js';
import type { ImportFile } from '../../files/source-file.js';
import { ERASED_WARNING, type SentFile } from '../import-report.js';
import { SHA_256 } from '../lookup/picture-key.js';
import type { Dated, Splitter } from '../plan/plan-import.js';
import type { ImportClient } from './import-client.js';

const FORMAT = 1;

type File = ImportFile<DiskFile>;

/** The iteration that a file became. */
interface Imported {
  imageHash: string;
  sessionId: string;
  index: number;
}

interface Entry extends Imported {
  stamp: string;
  /** When the picture was made, in milliseconds since 1970. */
  time: number;
  /** Changes when the library's copy of the image does. */
  storedVersion?: string | null;
}

/**
 * Remembers the files of one imported folder, as Git's index does. It only saves time, so a cache
 * that cannot be read or written is no error.
 */
export class ImportCache {
  private readonly added: Entry[] = [];

  private constructor(
    private readonly client: ImportClient,
    private readonly path: string,
    /** By the file's path. */
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(client: ImportClient, folder: string, base: string): Promise<ImportCache> {
    const name = createHash('sha256').update(base).digest('hex').slice(0, 32);
    const path = join(folder, `${name}.${FORMAT}.json`);
    const saved = await readFile(path, 'utf8')
      .then((text) => Object.entries(JSON.parse(text) as Record<string, Entry>))
      .then((entries) => entries.filter(([, { imageHash }]) => SHA_256.test(imageHash)))
      .catch(() => []);
    return new ImportCache(client, path, new Map(saved));
  }

  /** The files that have not changed since their import, and whose iterations and images have not. */
  async findUnchanged(files: File[], splitter: Splitter<File>): Promise<(SentFile & Imported)[]> {
    const cached = files.flatMap((file) => {
      const entry = this.entries.get(file.image.name);
      if (entry?.stamp !== stampOf(file)) return [];
      const wanted = splitter.sessionOf?.({ ...file, timestamp: new Date(entry.time) });
      return (wanted ?? entry.sessionId) === entry.sessionId
        ? { ...entry, name: file.image.name }
        : [];
    });
    const known = await this.client.lookUp(cached);
    return cached.flatMap(({ name, imageHash, sessionId, index, storedVersion }) => {
      const image = known.get(imageHash);
      const holder = image?.holders.find((one) => one.sessionId === sessionId);
      if (!image || holder?.index !== index) return [];
      const isIntact = holder.erased
        ? image.holders.every(({ erased }) => erased)
        : storedVersion !== null && storedVersion === image.storedVersion;
      const warnings = holder.erased ? [ERASED_WARNING] : [];
      return isIntact ? { name, status: 'duplicate', index, imageHash, warnings, sessionId } : [];
    });
  }

  add(file: Dated<File>, imported: Imported): void {
    if (![file.image, ...file.sidecars].every(({ isSettled }) => isSettled)) return;
    const entry = { ...imported, stamp: stampOf(file), time: file.timestamp.getTime() };
    this.entries.set(file.image.name, entry);
    this.added.push(entry);
  }

  async save(): Promise<void> {
    if (this.added.length === 0) return;
    try {
      const known = await this.client.lookUp(this.added);
      for (const entry of this.added.splice(0)) {
        entry.storedVersion = known.get(entry.imageHash)?.storedVersion ?? null;
      }
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await writeDurably(this.path, JSON.stringify(Object.fromEntries(this.entries)));
    } catch {
      // The import itself is done, and the next one will read these files again.
    }
  }
}
