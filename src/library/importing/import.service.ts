import { join, resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../../platform/auth/caller.js';
import { pipelined } from '../../platform/concurrency/pipelined.js';
import { Semaphore } from '../../platform/concurrency/semaphore.js';
import { findFiles } from '../files/find-files.js';
import type { FileSelection, ImportFile, SourceFile } from '../files/source-file.js';
import { OwnConnection } from '../folders/own-connection.service.js';
import { LocalPaths } from '../recording/local-paths.service.js';
import { ImportClient } from './client/import-client.js';
import { createRepeatMarker, reportOf } from './import-report.js';
import type { ImportedFileDto, ImportQuery, ImportReportDto } from './import.dto.js';
import { BatchLoader } from './load-files.js';
import { bytesOf, IMPORT_BATCH, inBatches } from './plan/batches.js';
import { planImport, type Share } from './plan/plan-import.js';
import { splitterFor } from './plan/session-split.js';
import type { SessionChoice } from './plan/splits.js';
import type { PlannedSession, SplitQuery } from './sortings/sortings.dto.js';
import { pathsBelow, uploadedPath } from './source-paths.js';
import { BatchWriter } from './store/batch-writer.service.js';
import { LateSidecars } from './store/late-sidecars.service.js';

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
    private readonly connection: OwnConnection,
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
    const [planned] = sorted
      ? []
      : await this.plan(files, { session: sessionId, base: '' }, signal);
    const run = { sessionId, dryRun, link, erased, sessionCreated: false, isDiskFull: false };
    const loader = new BatchLoader(pathOf, link);
    // One batch is read and stored while the one before it commits.
    const write = (batch: ImportFile[], previous?: Promise<unknown>): Promise<ImportedFileDto[]> =>
      this.withBuffer(bytesOf(batch), async (buffer) => {
        signal?.throwIfAborted();
        const { files: loaded, rejected, repeatsPrevious } = await loader.load(batch, buffer);
        // A copy of a file in the batch before is a duplicate only once that batch has committed.
        if (repeatsPrevious) await previous;
        return [...(await this.writer.write(run, loaded, previous)), ...rejected];
      });

    const markRepeats = createRepeatMarker(dryRun);
    const reported: ImportedFileDto[] = [];
    for await (const outcomes of pipelined(
      inBatches(planned?.files ?? files, IMPORT_BATCH),
      write,
    )) {
      reported.push(...markRepeats(outcomes));
      await onProgress?.({ done: reported.length, total: files.length });
    }
    this.spareBuffers.length = 0;
    for (const sidecar of loneSidecars) {
      reported.push(await this.lateSidecars.addAlone(sessionId, sidecar, dryRun));
    }
    return { sessionId, sessionCreated: run.sessionCreated, ...reportOf(selection, reported) };
  }

  /** The sessions that `pentimento import --split` would give a folder of these files. */
  async preview(
    uploaded: ImportFile[],
    { folder, ...sorting }: SplitQuery,
  ): Promise<PlannedSession[]> {
    const base = resolve('/', folder);
    const inFolder = (file: SourceFile): SourceFile => ({ ...file, name: join(base, file.name) });
    const files = uploaded.map(({ image, sidecars }, position) => ({
      image: inFolder(image),
      sidecars: sidecars.map(inFolder),
      position,
    }));
    return (await this.plan(files, { ...sorting, base })).map(({ files: own, ...destination }) => ({
      ...destination,
      positions: own.map(({ position }) => position),
    }));
  }

  private async plan<File extends ImportFile>(
    files: File[],
    choice: SessionChoice,
    signal?: AbortSignal,
  ): Promise<Share<File>[]> {
    const splitter = await splitterFor<File>(choice, new ImportClient(this.connection));
    const admit = this.memory.run.bind(this.memory);
    return (await planImport(files, splitter, { signal, admit })).sessions;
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
