import { asOneAction, type Connection } from '../../../platform/client/connection.js';
import { API, sessionPath } from '../../../platform/http/api-path.js';
import { NO_COMMON_FOLDER } from '../../files/base-folder.js';
import type { DiskFile } from '../../files/disk-file.js';
import type { ImportFile } from '../../files/source-file.js';
import { createRepeatMarker, DISK_FULL, failed, type SentFile } from '../import-report.js';
import type { ImportQuery } from '../import.dto.js';
import { type BatchLimits, IMPORT_BATCH, inBatches } from '../plan/batches.js';
import type { Dated, HeldFile, Share, Splitter } from '../plan/plan-import.js';
import { splitterFor } from '../plan/session-split.js';
import type { SessionChoice } from '../plan/splits.js';
import { ImportCache } from './import-cache.js';
import { ImportClient } from './import-client.js';

/** Several of the service's batches, so that it can read one while it commits another. */
const PATHS_REQUEST = { files: 4 * IMPORT_BATCH.files, bytes: 16 * IMPORT_BATCH.bytes };
const LONG_RUN_FILES = 8000;
const REQUESTS_PER_LONG_RUN = 500;
const MAX_PATHS = 1000;

type File = ImportFile<DiskFile>;

interface ImportOptions extends SessionChoice, ImportQuery {
  /** All of `base` is imported, so how it is sorted is remembered for its next import. */
  isWholeFolder?: boolean;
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
  /** The sessions that have the folder's pictures. */
  private readonly sessionIds = new Set<string>();
  /** How many of them the service has been told of. */
  private rememberedCount = 0;

  private constructor(
    readonly options: ImportOptions,
    readonly connection: Connection,
    private readonly splitter: Splitter<File>,
    private readonly cache?: ImportCache,
  ) {}

  /** By default a folder is sorted as in its last import. `files` help to recognise the folder. */
  static async open(
    connection: Connection,
    given: ImportOptions,
    files: File[] = [],
  ): Promise<Importer> {
    const { base, cacheFolder } = given;
    const library = new ImportClient(connection);
    const before = base === NO_COMMON_FOLDER ? null : await library.findSorting(base, files);
    const options = (given.split ?? given.session) ? given : { ...given, ...before };
    const { split, session } = options;
    // A user who erased a folder's pictures and now sorts it another way wants them imported again.
    const isSortedAnew = before !== null && (before.split !== split || before.session !== session);
    const client = new ImportClient(connection, isSortedAnew);
    const cache =
      cacheFolder === undefined ? undefined : await ImportCache.open(client, cacheFolder, base);
    return new Importer(options, connection, await splitterFor(options, client), cache);
  }

  /** Sets apart, without reading them, the files that an earlier run imported as they are now. */
  async findUnchanged(files: File[]): Promise<{ unchanged: SentFile[]; rest: File[] }> {
    const { recheck, erased } = this.options;
    if (!this.cache || recheck || erased) return { unchanged: [], rest: files };
    const unchanged = await this.cache.findUnchanged(files, this.splitter);
    for (const file of unchanged) this.noteImported(file);
    const names = new Set(unchanged.map(({ name }) => name));
    return { unchanged, rest: files.filter(({ image }) => !names.has(image.name)) };
  }

  /** Yields what became of the files, a request at a time. All of it is one action. */
  async *import(files: File[], onRead?: (count: number) => void): AsyncGenerator<SentFile[]> {
    const client = new ImportClient(asOneAction(this.connection));
    const { signal } = this.options;
    await this.rememberSorting(client);
    if (files.length === 0) return;
    try {
      // This loads the generators' readers, which an unchanged folder need not wait for.
      const { planImport } = await import('../plan/plan-import.js');
      const plan = await planImport(files, this.splitter, { signal, onRead });
      if (plan.rejected.length > 0) yield plan.rejected;
      const limits = requestLimits(files, client);
      for (const session of plan.sessions) yield* this.send(client, session, limits);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }

  async saveCache(): Promise<void> {
    await this.cache?.save();
  }

  private async *send(
    client: ImportClient,
    { files: own, ...session }: Share<Dated<File>>,
    limits: BatchLimits,
  ): AsyncGenerator<SentFile[]> {
    const { sessionId, sessionName: name } = session;
    const markRepeats = createRepeatMarker(this.options.dryRun);
    let isDiskFull = false;
    for (const batch of inBatches(own, limits)) {
      this.options.signal.throwIfAborted();
      if (isDiskFull) {
        yield batch.map(({ image }) => failed({ name: image.name, reason: DISK_FULL }));
        continue;
      }
      const { files, sessionCreated } = await client.send(sessionId, batch, this.options);
      isDiskFull = files.some(({ reason }) => reason === DISK_FULL);
      if (sessionCreated) this.createdSessions.add(sessionId);
      if (sessionCreated && name) await client.call('PATCH', sessionPath(sessionId), { name });

      const sent = new Map(batch.map((file) => [file.image.name, file]));
      for (const { name, imageHash, index } of files) {
        const file = sent.get(name);
        if (!file || imageHash === undefined || index === undefined) continue;
        this.noteImported({ name, imageHash, sessionId });
        if (!this.options.dryRun) this.cache?.add(file, { imageHash, sessionId, index });
      }
      await this.rememberSorting(client);
      yield markRepeats(files).map((file) => ({ ...file, ...session }));
    }
  }

  private noteImported(file: HeldFile): void {
    this.splitter.noteImported?.(file);
    this.sessionIds.add(file.sessionId);
  }

  private async rememberSorting(client: ImportClient): Promise<void> {
    const { base, split, session, isWholeFolder, dryRun } = this.options;
    const sessionIds = [...this.sessionIds].slice(this.rememberedCount);
    if (!isWholeFolder || dryRun || sessionIds.length === 0) return;
    await client.call('PUT', `${API}/sortings`, { folder: base, split, session, sessionIds });
    this.rememberedCount += sessionIds.length;
  }
}

function requestLimits(files: File[], client: ImportClient): BatchLimits {
  if (!client.goesByPath(files)) return IMPORT_BATCH;
  if (files.length <= LONG_RUN_FILES) return PATHS_REQUEST;
  // The service lists a folder for sidecars once a request, so a huge folder goes in fewer requests.
  const share = Math.min(Math.ceil(files.length / REQUESTS_PER_LONG_RUN), MAX_PATHS);
  return { files: Math.max(share, PATHS_REQUEST.files), bytes: Infinity };
}
