import type { Connection } from '../../../platform/client/connection.js';
import type { DiskFile } from '../../files/disk-file.js';
import type { ImportFile } from '../../files/source-file.js';
import { createRepeatMarker, DISK_FULL, failed, type SentFile } from '../import-report.js';
import { type BatchLimits, IMPORT_BATCH } from '../plan/batches.js';
import type { ImportPlan, Splitter } from '../plan/plan-import.js';
import { SplitByName } from '../plan/session-split.js';
import type { SessionChoice } from '../plan/splits.js';
import { ImportCache } from './import-cache.js';
import { ImportClient } from './import-client.js';

/** Several of the service's batches, so that it can read one while it commits another. */
const PATHS_REQUEST = { files: 4 * IMPORT_BATCH.files, bytes: 16 * IMPORT_BATCH.bytes };
const LONG_RUN_FILES = 8000;
const REQUESTS_PER_LONG_RUN = 500;
const MAX_PATHS = 1000;

type File = ImportFile<DiskFile>;

export interface ImportOptions extends SessionChoice {
  dryRun?: boolean;
  link?: boolean;
  /** Sends files that look unchanged too, so that the service compares them with its copies. */
  recheck?: boolean;
  /** Where to remember the imported files, so that a later run need not read them. */
  cacheFolder?: string;
  /** Ends the import once the request in flight is answered, so that the report is complete. */
  signal: AbortSignal;
}

/** Plans an import of this machine's files, and sends them to the service. */
export class Importer {
  readonly createdSessions = new Set<string>();

  private constructor(
    readonly options: ImportOptions,
    private readonly client: ImportClient,
    private readonly splitter: Splitter<File>,
    private readonly cache?: ImportCache,
  ) {}

  static async open(connection: Connection, options: ImportOptions): Promise<Importer> {
    const { split, base, cacheFolder } = options;
    const client = new ImportClient(connection);
    // Grouping loads word lists and sharp, which no other import should wait for.
    const splitter =
      split === 'auto'
        ? new (await import('../plan/auto-split.js')).AutoSplit(client, options)
        : new SplitByName<File>({ ...options, split });
    const cache =
      cacheFolder === undefined ? undefined : await ImportCache.open(client, cacheFolder, base);
    return new Importer(options, client, splitter, cache);
  }

  /** Sets apart, without reading them, the files that an earlier run imported as they are now. */
  async findUnchanged(files: File[]): Promise<{ unchanged: SentFile[]; rest: File[] }> {
    if (!this.cache || this.options.recheck) return { unchanged: [], rest: files };
    const unchanged = await this.cache.findUnchanged(files, this.splitter);
    for (const file of unchanged) this.splitter.noteImported?.(file);
    const names = new Set(unchanged.map(({ name }) => name));
    return { unchanged, rest: files.filter(({ image }) => !names.has(image.name)) };
  }

  /** Yields what became of the files, a request at a time. */
  async *import(files: File[], onRead?: (count: number) => void): AsyncGenerator<SentFile[]> {
    if (files.length === 0) return;
    // This loads the generators' readers, which an unchanged folder need not wait for.
    const { planImport } = await import('../plan/plan-import.js');
    const { signal } = this.options;
    const limits = this.requestLimits(files);
    try {
      const plan = await planImport(files, this.splitter, { limits, signal, onRead });
      if (plan.rejected.length > 0) yield plan.rejected;
      for (const session of plan.sessions) yield* this.send(session);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }

  async saveCache(): Promise<void> {
    await this.cache?.save();
  }

  private async *send({
    batches,
    ...session
  }: ImportPlan<File>['sessions'][number]): AsyncGenerator<SentFile[]> {
    const { sessionId, sessionName } = session;
    const markRepeats = createRepeatMarker(this.options.dryRun);
    let isDiskFull = false;
    for (const batch of batches) {
      this.options.signal.throwIfAborted();
      if (isDiskFull) {
        yield batch.map(({ image }) => failed({ name: image.name, reason: DISK_FULL }));
        continue;
      }
      const { files, sessionCreated } = await this.client.send(sessionId, batch, this.options);
      isDiskFull = files.some(({ reason }) => reason === DISK_FULL);
      if (sessionCreated) this.createdSessions.add(sessionId);
      if (sessionCreated && sessionName) await this.client.rename(sessionId, sessionName);

      const sent = new Map(batch.map((file) => [file.image.name, file]));
      for (const { name, imageHash, index } of files) {
        const file = sent.get(name);
        if (!file || imageHash === undefined || index === undefined) continue;
        this.splitter.noteImported?.({ name, imageHash, sessionId });
        if (!this.options.dryRun) this.cache?.add(file, { imageHash, sessionId, index });
      }
      yield markRepeats(files).map((file) => ({ ...file, ...session }));
    }
  }

  private requestLimits(files: File[]): BatchLimits {
    if (!this.client.goesByPath(files)) return IMPORT_BATCH;
    if (files.length <= LONG_RUN_FILES) return PATHS_REQUEST;
    // The service lists a folder for sidecars once a request, so a huge folder goes in fewer requests.
    const share = Math.min(Math.ceil(files.length / REQUESTS_PER_LONG_RUN), MAX_PATHS);
    return { files: Math.max(share, PATHS_REQUEST.files), bytes: Infinity };
  }
}
