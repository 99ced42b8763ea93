import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/caller.js';
import { Semaphore } from '../../common/semaphore.js';
import { freeBytes } from '../../common/free-bytes.js';
import { inspectImage } from '../../images/inspect-image.js';
import { bytesOf, IMPORT_BATCH, inBatches } from '../files/batches.js';
import { DiskFile } from '../files/disk-file.js';
import { findFiles } from '../files/find-files.js';
import { byGeneration, type Dated, dated, generationOf } from '../files/generation-order.js';
import {
  failureOf,
  type FileSelection,
  type ImportFile,
  readWithinLimit,
} from '../files/source-file.js';
import { sourcesFirst } from '../files/sources-first.js';
import { LocalPaths } from '../local-paths.service.js';
import { type BatchOptions, type BatchOutcome, BatchWriter } from './batch-writer.service.js';
import type { LoadedFile } from './file-appender.service.js';
import { countsOf, failed, storageOf } from './import-report.js';
import type { ImportedFileDto, ImportReportDto } from './import.dto.js';
import { LateSidecars } from './late-sidecars.service.js';
import { pathsBelow, uploadedPath } from './source-paths.js';

const BATCHES_AT_ONCE = 2;
const MAX_WAITING = 200;

export interface ImportOptions {
  dryRun?: boolean;
  /** Hard-links the files that cannot be cloned. */
  link?: boolean;
  /** Stops the import between two batches, and rejects. What was imported stays. */
  signal?: AbortSignal;
  /** Called after each batch, with how many of the images are dealt with. */
  onProgress?: (progress: { done: number; total: number }) => void | Promise<void>;
}

@Injectable()
export class ImportService {
  /** Bounds the bytes that all imports together hold in memory. */
  private readonly memory = new Semaphore(BATCHES_AT_ONCE * IMPORT_BATCH.bytes, MAX_WAITING);

  constructor(
    private readonly localPaths: LocalPaths,
    private readonly writer: BatchWriter,
    private readonly lateSidecars: LateSidecars,
  ) {}

  async importPaths(
    sessionId: string,
    paths: readonly string[],
    caller: Caller,
    { base, ...options }: ImportOptions & { base?: string } = {},
  ): Promise<ImportReportDto> {
    const checkLink = (path: string): Promise<string> => this.localPaths.permitted(path, caller);
    const permitted = await Promise.all(paths.map(checkLink));
    const selection = await findFiles(permitted, { checkLink, signal: options.signal });
    const folders = base === undefined ? permitted : [await checkLink(base)];
    return this.importFiles(sessionId, selection, options, pathsBelow(folders));
  }

  async importFiles(
    sessionId: string,
    { files, failures, skipped, thumbnails = 0, loneSidecars = [] }: FileSelection,
    { dryRun = false, link = false, signal, onProgress }: ImportOptions = {},
    pathOf = uploadedPath,
  ): Promise<ImportReportDto> {
    const reported = failures.map(failed);
    let sessionCreated = false;
    for (const batch of await this.orderedBatches(files, signal)) {
      const outcome = await this.memory.run(bytesOf(batch), () => {
        signal?.throwIfAborted();
        return this.importBatch(sessionId, batch, pathOf, { dryRun, link });
      });
      reported.push(...outcome.files);
      sessionCreated ||= outcome.sessionCreated;
      await onProgress?.({ done: reported.length - failures.length, total: files.length });
    }
    for (const sidecar of loneSidecars) {
      reported.push(await this.lateSidecars.addAlone(sessionId, sidecar, dryRun));
    }
    const [counts, storage] = [countsOf(reported), storageOf(reported)];
    return { sessionId, sessionCreated, counts, storage, skipped, thumbnails, files: reported };
  }

  /** A batch is put in order as it is loaded, so only several need their files read beforehand. */
  private async orderedBatches(files: ImportFile[], signal?: AbortSignal): Promise<ImportFile[][]> {
    const batches = inBatches(files, IMPORT_BATCH);
    if (batches.length <= 1) return batches;

    const all: Dated[] = [];
    for (const batch of batches) {
      signal?.throwIfAborted();
      all.push(...(await this.memory.run(bytesOf(batch), () => Promise.all(batch.map(dated)))));
    }
    return inBatches(sourcesFirst(all.sort(byGeneration)), IMPORT_BATCH);
  }

  private async importBatch(
    sessionId: string,
    batch: (ImportFile & { timestamp?: Date })[],
    pathOf: (name: string) => string,
    options: BatchOptions,
  ): Promise<BatchOutcome> {
    const loaded: Dated<ImportFile & LoadedFile>[] = [];
    const failures: ImportedFileDto[] = [];
    await Promise.all(
      batch.map(async (file) => {
        const { name } = file.image;
        try {
          const image = await inspectImage(await readWithinLimit(file.image));
          const generation = await generationOf(file, image.bytes);
          const origin =
            file.image instanceof DiskFile
              ? { path: file.image.path, link: options.link }
              : undefined;
          const order = {
            timestamp: file.timestamp ?? generation.timestamp,
            imageHash: image.facts.hash,
            inputs: generation.inputs,
          };
          loaded.push({
            ...file,
            ...image,
            ...order,
            origin,
            name,
            path: pathOf(name),
            generation,
          });
        } catch (error) {
          failures.push(failed(failureOf(name, error)));
        }
      }),
    );
    const outcome = await this.writer.write(
      sessionId,
      sourcesFirst(loaded.sort(byGeneration)),
      options,
    );
    if (!options.dryRun) await this.lateSidecars.addToDuplicates(sessionId, loaded, outcome.files);
    for (const { bytes } of loaded) freeBytes(bytes);
    return { ...outcome, files: [...outcome.files, ...failures] };
  }
}
