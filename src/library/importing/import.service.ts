import { Injectable } from '@nestjs/common';
import type { Caller } from '../../platform/auth/caller.js';
import { pipelined } from '../../platform/concurrency/pipelined.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { findFiles } from '../files/find-files.js';
import type { FileSelection, ImportFile } from '../files/source-file.js';
import { LocalPaths } from '../recording/local-paths.service.js';
import { createRepeatMarker, reportOf } from './import-report.js';
import type { ImportedFileDto, ImportQuery, ImportReportDto } from './import.dto.js';
import { bytesOf, IMPORT_BATCH, inBatches } from './plan/batches.js';
import { planImport } from './plan/plan-import.js';
import { SplitByName } from './plan/session-split.js';
import { pathsBelow, uploadedPath } from './source-paths.js';
import { BatchWriter, type ImportRun } from './store/batch-writer.service.js';
import { LateSidecars } from './store/late-sidecars.service.js';
import { createBatchLoader } from './store/load-batch.js';

const BATCHES_AT_ONCE = 2;
const MAX_WAITING = 200;

interface ImportRunOptions extends ImportQuery {
  /** The caller has planned the import, so the files are added in the order given. */
  sorted?: boolean;
  /** Stops the import between two batches, and rejects. What was imported stays. */
  signal?: AbortSignal;
  /** Called after each batch, with how many of the images are dealt with. */
  onProgress?: (progress: { done: number; total: number }) => void | Promise<void>;
}

@Injectable()
export class ImportService {
  /** Bounds the bytes that all imports together hold in memory. */
  private readonly memory = new Semaphore(BATCHES_AT_ONCE * IMPORT_BATCH.bytes, MAX_WAITING);
  private readonly spareBuffers: Buffer[] = [];

  constructor(
    private readonly localPaths: LocalPaths,
    private readonly writer: BatchWriter,
    private readonly lateSidecars: LateSidecars,
  ) {}

  async importPaths(
    sessionId: string,
    paths: readonly string[],
    caller: Caller,
    { base, ...options }: ImportRunOptions & { base?: string } = {},
  ): Promise<ImportReportDto> {
    const checkLink = (path: string): Promise<string> => this.localPaths.permitted(path, caller);
    const permitted = await Promise.all(paths.map(checkLink));
    const selection = await findFiles(permitted, { checkLink, signal: options.signal });
    if (options.sorted) sortByPaths(selection.files, permitted);
    const folders = base === undefined ? permitted : [await checkLink(base)];
    return this.importFiles(sessionId, selection, options, pathsBelow(folders));
  }

  async importFiles(
    sessionId: string,
    selection: FileSelection,
    { dryRun = false, link = false, erased = false, sorted, signal, onProgress }: ImportRunOptions,
    pathOf = uploadedPath,
  ): Promise<ImportReportDto> {
    const { files, loneSidecars = [] } = selection;
    const batches = sorted
      ? inBatches(files, IMPORT_BATCH)
      : await this.plan(sessionId, files, signal);
    const run: ImportRun = {
      sessionId,
      dryRun,
      link,
      erased,
      sessionCreated: false,
      isDiskFull: false,
    };
    const markRepeats = createRepeatMarker(dryRun);
    const reported: ImportedFileDto[] = [];
    for await (const outcomes of this.importBatches(run, batches, pathOf, signal)) {
      reported.push(...markRepeats(outcomes));
      await onProgress?.({ done: reported.length, total: files.length });
    }
    this.spareBuffers.length = 0;
    for (const sidecar of loneSidecars) {
      reported.push(await this.lateSidecars.addAlone(sessionId, sidecar, dryRun));
    }
    return { sessionId, sessionCreated: run.sessionCreated, ...reportOf(selection, reported) };
  }

  private async plan(
    session: string,
    files: ImportFile[],
    signal?: AbortSignal,
  ): Promise<ImportFile[][]> {
    const { sessions } = await planImport(files, new SplitByName({ session, base: '' }), {
      signal,
      admit: (bytes, read) => this.memory.run(bytes, read),
    });
    return sessions.flatMap(({ batches }) => batches);
  }

  /** Reads and stores one batch while the one before it commits. */
  private importBatches(
    run: ImportRun,
    batches: ImportFile[][],
    pathOf: (name: string) => string,
    signal?: AbortSignal,
  ): AsyncGenerator<ImportedFileDto[]> {
    const load = createBatchLoader(pathOf, run.link);
    return pipelined(batches, (files, previous) =>
      this.withBuffer(bytesOf(files), async (buffer) => {
        signal?.throwIfAborted();
        const { files: loaded, rejected, repeatsPrevious } = await load(files, buffer);
        // A copy of a file in the batch before is a duplicate only once that batch has committed.
        if (repeatsPrevious) await previous;
        return [...(await this.writer.write(run, loaded, previous)), ...rejected];
      }),
    );
  }

  /**
   * Large batches take turns with the same buffers. V8 answers new buffers of this size with a
   * collection of the whole heap, which adds a quarter to an import's processor time.
   */
  private withBuffer<Result>(
    bytes: number,
    work: (buffer?: Buffer) => Promise<Result>,
  ): Promise<Result> {
    return this.memory.run(bytes, async () => {
      if (bytes > IMPORT_BATCH.bytes || bytes <= IMPORT_BATCH.bytes / 2) return work();
      const buffer = this.spareBuffers.pop() ?? Buffer.allocUnsafeSlow(IMPORT_BATCH.bytes);
      const result = await work(buffer);
      // Not after a failure, as a write may still be reading from it.
      this.spareBuffers.push(buffer);
      return result;
    });
  }
}

function sortByPaths(files: ImportFile[], paths: readonly string[]): void {
  const positions = new Map(paths.map((path, position) => [path, position]));
  const positionOf = ({ image }: ImportFile): number => positions.get(image.name) ?? paths.length;
  files.sort((a, b) => positionOf(a) - positionOf(b));
}
