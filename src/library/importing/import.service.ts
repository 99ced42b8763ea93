import { Injectable } from '@nestjs/common';
import type { Caller } from '../../platform/auth/caller.js';
import { freeBytes } from '../../platform/common/free-bytes.js';
import { pipelined } from '../../platform/common/pipelined.js';
import { Semaphore } from '../../platform/common/semaphore.js';
import { bytesOf, IMPORT_BATCH, inBatches } from '../files/batches.js';
import { findFiles } from '../files/find-files.js';
import { byGeneration, type Dated, withTimestamp, withHashes } from '../files/generation-order.js';
import { type FileSelection, type ImportFile } from '../files/source-file.js';
import { sourcesFirst } from '../files/sources-first.js';
import { InpaintSources, isMaskedCopy } from '../inpaints/inpaint-sources.service.js';
import { LocalPaths } from '../recording/local-paths.service.js';
import { BatchBuffers } from './batch-buffers.js';
import { type BatchOptions, type BatchOutcome, BatchWriter } from './batch-writer.service.js';
import { countsOf, failed, skippedOf, storageOf } from './import-report.js';
import type { ImportReportDto } from './import.dto.js';
import { LateSidecars } from './late-sidecars.service.js';
import { type BatchFile, loadBatch, type LoadedBatch, shareAnImage } from './load-batch.js';
import { pathsBelow, uploadedPath } from './source-paths.js';

const BATCHES_AT_ONCE = 2;
const MAX_WAITING = 200;

export interface ImportRunOptions {
  dryRun?: boolean;
  /** Hard-links the files that cannot be cloned. */
  link?: boolean;
  /** The files are oldest first already, so only those within one batch are sorted. */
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
  private readonly buffers = new BatchBuffers(IMPORT_BATCH.bytes);

  constructor(
    private readonly localPaths: LocalPaths,
    private readonly writer: BatchWriter,
    private readonly lateSidecars: LateSidecars,
    private readonly inpaintSources: InpaintSources,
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
    { files, failures, skipped, videos = [], thumbnails = 0, loneSidecars = [] }: FileSelection,
    { dryRun = false, link = false, sorted = false, signal, onProgress }: ImportRunOptions = {},
    pathOf = uploadedPath,
  ): Promise<ImportReportDto> {
    const reported = failures.map(failed);
    let sessionCreated = false;
    const batches = sorted
      ? inBatches(files, IMPORT_BATCH)
      : await this.sortedBatches(files, signal);
    const options = { dryRun, link, signal, disk: { isFull: false } };
    for await (const outcome of this.importBatches(sessionId, batches, pathOf, options)) {
      reported.push(...outcome.files);
      sessionCreated ||= outcome.sessionCreated;
      await onProgress?.({ done: reported.length - failures.length, total: files.length });
    }
    for (const sidecar of loneSidecars) {
      reported.push(await this.lateSidecars.addAlone(sessionId, sidecar, dryRun));
    }
    skipped += skippedOf(reported).length;
    const [counts, storage] = [countsOf(reported), storageOf(reported)];
    const leftOut = { skipped, videos: videos.length, thumbnails };
    return { sessionId, sessionCreated, counts, storage, ...leftOut, files: reported };
  }

  /** A batch is put in order as it is loaded, so only several need their files read beforehand. */
  private async sortedBatches(files: ImportFile[], signal?: AbortSignal): Promise<ImportFile[][]> {
    const batches = inBatches(files, IMPORT_BATCH);
    if (batches.length <= 1) return batches;

    const all: Dated[] = [];
    for (const batch of batches) {
      signal?.throwIfAborted();
      all.push(
        ...(await this.memory.run(bytesOf(batch), () => Promise.all(batch.map(withTimestamp)))),
      );
    }
    return inBatches(sourcesFirst(await withHashes(all.sort(byGeneration), signal)), IMPORT_BATCH);
  }

  /** Reads and stores one batch while the one before it commits. */
  private importBatches(
    sessionId: string,
    batches: BatchFile[][],
    pathOf: (name: string) => string,
    { signal, ...options }: BatchOptions & { signal?: AbortSignal },
  ): AsyncGenerator<BatchOutcome> {
    let latestLoad: Promise<LoadedBatch> | undefined;
    return pipelined(batches, (files, previous) =>
      this.withMemory(bytesOf(files), async (buffer) => {
        signal?.throwIfAborted();
        const previousLoad = latestLoad;
        latestLoad = loadBatch(files, { link: options.link, pathOf, buffer });
        const batch = await latestLoad;
        // A copy of a file in the batch before is a duplicate only once that batch has committed.
        if (previousLoad && shareAnImage(batch, await previousLoad)) await previous;
        return this.writeBatch(sessionId, batch, { ...options, previous });
      }),
    );
  }

  private withMemory<Result>(
    bytes: number,
    work: (buffer?: Buffer) => Promise<Result>,
  ): Promise<Result> {
    return this.memory.run(bytes, () => this.buffers.use(bytes, work));
  }

  private async writeBatch(
    sessionId: string,
    { files, failures, buffer }: LoadedBatch,
    options: BatchOptions,
  ): Promise<BatchOutcome> {
    const outcome = await this.writer.write(sessionId, files, options);
    if (!options.dryRun) await this.lateSidecars.addToDuplicates(sessionId, files, outcome.files);
    for (const [position, { status, index }] of outcome.files.entries()) {
      const isMasked =
        status === 'imported' && files[position]?.generation.inputs.some(isMaskedCopy);
      if (isMasked && index !== undefined) await this.inpaintSources.link(sessionId, index);
    }
    for (const { bytes } of files) if (bytes.buffer !== buffer?.buffer) freeBytes(bytes);
    return { ...outcome, files: [...outcome.files, ...failures] };
  }
}

function sortByPaths(files: ImportFile[], paths: readonly string[]): void {
  const positions = new Map(paths.map((path, position) => [path, position]));
  const positionOf = ({ image }: ImportFile): number => positions.get(image.name) ?? paths.length;
  files.sort((a, b) => positionOf(a) - positionOf(b));
}
