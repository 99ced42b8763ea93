import type { Connection } from '../../../platform/client/connection.js';
import { codeOf } from '../../../platform/common/failure.js';
import { IMPORT_BATCH, inBatches } from '../../files/batches.js';
import type { DiskFile } from '../../files/disk-file.js';
import { failureOf, type ImportFile } from '../../files/source-file.js';
import type { KnownImageDto } from '../../lookup/image-lookup.dto.js';
import { ERASED_WARNING, failed } from '../import-report.js';
import { type CachedImport, ImportCache, stampOf } from './import-cache.js';
import type { ImportOptions } from './import-options.js';
import { lookUpImages } from './look-up-images.js';
import type { DatedFile, SentFile } from './send-files.js';
import { SplitByName, type Splitter } from './session-split.js';

const STAMPS_AT_ONCE = { files: 256, bytes: Infinity };

type Files = readonly ImportFile<DiskFile>[];

/** Reads files, chooses their sessions and sends them, for one run of `import` or `watch`. */
export class Importer {
  /** Sent, and not yet in the cache. */
  private readonly sent = new Map<string, Omit<CachedImport, 'storedVersion'>>();

  private constructor(
    private readonly service: Connection,
    private readonly options: ImportOptions,
    private readonly splitter: Splitter,
    private readonly cache: ImportCache,
  ) {}

  static async open(
    service: Connection,
    options: ImportOptions,
    cacheFolder: string,
  ): Promise<Importer> {
    const { split, base } = options;
    // Grouping brings word lists and sharp, which no other import should wait for.
    const splitter =
      split === 'auto'
        ? new (await import('./auto-split.js')).AutoSplit(service, options)
        : new SplitByName({ ...options, split });
    return new Importer(service, options, splitter, await ImportCache.open(cacheFolder, base));
  }

  /**
   * Reports, without reading them, the files that are as an earlier import found them, and whose
   * iterations and stored images are as it left them.
   */
  async findUnchanged(files: Files): Promise<SentFile[]> {
    if (this.options.recheck) return [];
    const cached: (CachedImport & { name: string })[] = [];
    for (const batch of inBatches(files, STAMPS_AT_ONCE)) {
      const entries = await Promise.all(batch.map((file) => this.cachedImportOf(file)));
      cached.push(...entries.filter((entry) => entry !== undefined));
    }
    const known = await this.lookUp(cached);
    return cached.flatMap(({ name, imageHash, sessionId, index, storedVersion }): SentFile[] => {
      const image = known.get(imageHash);
      const holder = image?.holders.find((one) => one.sessionId === sessionId);
      if (!image || holder?.index !== index) return [];
      const isIntact = holder.erased
        ? image.holders.every(({ erased }) => erased)
        : storedVersion !== null && storedVersion === image.storedVersion;
      if (!isIntact) return [];
      this.splitter.noteImported?.({ name, imageHash, sessionId });
      const warnings = holder.erased ? [ERASED_WARNING] : [];
      return [{ name, status: 'duplicate', index, imageHash, warnings, sessionId }];
    });
  }

  /** Yields what became of the files, a request at a time. */
  async *import(files: Files, onRead?: (count: number) => void): AsyncGenerator<SentFile[]> {
    if (files.length === 0) return;
    // This loads the generators' readers, which an unchanged folder need not wait for.
    const { sendToSession } = await import('./send-files.js');
    const { signal } = this.options;
    const read: DatedFile[] = [];
    const unread: SentFile[] = [];
    const stamps = new Map<string, { stamp: string; time: number }>();
    const readOne = async (file: ImportFile<DiskFile>): Promise<void> => {
      // Before anything reads the file, so that a change in between is noticed next time.
      const stamp = await stampOf(file);
      try {
        const dated = await this.splitter.read(file);
        read.push(dated);
        if (stamp) stamps.set(file.image.name, { stamp, time: dated.timestamp.getTime() });
      } catch (error) {
        unread.push(failed(failureOf(file.image.name, error)));
      }
    };
    for (const batch of inBatches(files, IMPORT_BATCH)) {
      await Promise.all(batch.map(readOne));
      if (signal?.aborted) return;
      onRead?.(read.length + unread.length);
    }

    if (unread.length > 0) yield unread;
    for (const destination of await this.splitter.split(read)) {
      for await (const sent of sendToSession(this.service, destination, this.options)) {
        for (const { name, imageHash, index } of sent) {
          const [stamp, { sessionId }] = [stamps.get(name), destination];
          if (imageHash === undefined || index === undefined) continue;
          this.splitter.noteImported?.({ name, imageHash, sessionId });
          if (stamp) this.sent.set(name, { ...stamp, imageHash, sessionId, index });
        }
        yield sent;
      }
    }
  }

  /** Notes what was sent, for `findUnchanged` in a later run. */
  async saveCache(): Promise<void> {
    if (this.options.dryRun || this.sent.size === 0) return;
    // The import is done, so a service that has gone since is no failure.
    const known = await this.lookUp([...this.sent.values()]).catch(() => undefined);
    if (!known) return;
    for (const [name, entry] of this.sent) {
      const storedVersion = known.get(entry.imageHash)?.storedVersion ?? null;
      this.cache.entries.set(name, { ...entry, storedVersion });
    }
    this.sent.clear();
    await this.cache.save();
  }

  private async cachedImportOf(
    file: ImportFile<DiskFile>,
  ): Promise<(CachedImport & { name: string }) | undefined> {
    const { name } = file.image;
    const entry = this.cache.entries.get(name);
    if (!entry?.stamp || entry.stamp !== (await stampOf(file))) return undefined;
    const wanted = this.splitter.sessionOf?.({ ...file, timestamp: new Date(entry.time) });
    return (wanted ?? entry.sessionId) === entry.sessionId ? { ...entry, name } : undefined;
  }

  /** A service of release 0.1 has no lookups, and a damaged cache may hold what is no hash. */
  private lookUp(entries: { imageHash: string }[]): Promise<Map<string, KnownImageDto>> {
    return lookUpImages(this.service, entries).catch((error: unknown) => {
      if (!['NOT_FOUND', 'VALIDATION_FAILED'].includes(codeOf(error) ?? '')) throw error;
      return new Map<string, KnownImageDto>();
    });
  }
}
