import { Injectable } from '@nestjs/common';
import type { StorageMethod } from '../../images/image.js';
import { isOutOfSpace } from '../../platform/common/outage.js';
import { SessionWriter } from '../../sessions/session-writer.service.js';
import { IMPORT_BATCH } from '../files/batches.js';
import { type BatchPlan, BatchPlanner } from './batch-planner.service.js';
import { DiskSpace } from './disk-space.service.js';
import { FileAppender, type LoadedFile } from './file-appender.service.js';
import { DISK_FULL, ERASED_WARNING, failed, RERATED_WARNING } from './import-report.js';
import type { ImportedFileDto } from './import.dto.js';
import type { Placement } from './lineage.js';
import { RewriteFollower } from './rewrite-follower.service.js';

const OLDER = "It is older than the session's latest iteration, so it did not become current.";
const NOT_LINKED =
  "It was copied: a hard link needs a file that is named by path, on the data folder's drive, and images that are kept there.";
/** More than other batches may be writing meanwhile. */
const AMPLE_BYTES = 4 * IMPORT_BATCH.bytes;

export interface BatchOptions {
  dryRun: boolean;
  link: boolean;
  /** The write of the batch before, which must commit first. */
  previous?: Promise<unknown>;
  /** Shared by an import's batches. Once a file does not fit, no later one may jump the queue. */
  disk: { isFull: boolean };
}

export interface BatchOutcome {
  files: ImportedFileDto[];
  sessionCreated: boolean;
}

interface BatchResult {
  stored: Map<LoadedFile, StorageMethod>;
  placed?: Map<string, Placement>;
  rerated: Set<LoadedFile>;
}

/** Another writer changed which of a batch's images the session holds. */
class ConcurrentWriteError extends Error {}

/** Adds the files that a session lacks, in the order given and in one transaction. */
@Injectable()
export class BatchWriter {
  constructor(
    private readonly writer: SessionWriter,
    private readonly appender: FileAppender,
    private readonly planner: BatchPlanner,
    private readonly follower: RewriteFollower,
    private readonly space: DiskSpace,
  ) {}

  async write(
    sessionId: string,
    files: LoadedFile[],
    options: BatchOptions,
  ): Promise<BatchOutcome> {
    // Made before the lock, so that an erased image is never written to the store again.
    const plan = await this.planner.plan(sessionId, files);
    const result: BatchResult = { stored: new Map(), rerated: new Set() };
    const images = [...plan.fresh, ...plan.damaged].map((file) => ({
      ...file,
      onStored: (method: StorageMethod) => result.stored.set(file, method),
    }));
    if (options.dryRun || images.length + plan.rewritten.length === 0) {
      return { files: report(files, plan, result, options), sessionCreated: false };
    }
    if (images.length > 0 && !(await this.fits(images, options))) {
      return this.writeWhatFits(sessionId, files, options);
    }

    try {
      const writeOptions = { createSession: true, images, after: options.previous };
      return await this.writer.write(sessionId, writeOptions, async (write) => {
        if (await plan.isOutdated()) throw new ConcurrentWriteError();
        if (plan.fresh.length > 0) result.placed = await this.appender.append(write, plan.fresh);
        for (const file of plan.rewritten) {
          const original = plan.originals.get(file);
          const hash = original?.hash ?? file.facts.hash;
          const holder = plan.held.get(hash) ?? result.placed?.get(hash);
          if (holder && (await this.follower.follow(write, holder.index, file, original)))
            result.rerated.add(file);
        }
        return {
          files: report(files, plan, result, options),
          sessionCreated: write.sessionCreated,
        };
      });
    } catch (error) {
      if (error instanceof ConcurrentWriteError) return this.write(sessionId, files, options);
      if (isOutOfSpace(error)) return this.writeWhatFits(sessionId, files, options);
      throw error;
    }
  }

  private async fits(images: LoadedFile[], { previous, disk }: BatchOptions): Promise<boolean> {
    const bytes = images.reduce((sum, { facts }) => sum + facts.byteLength, 0);
    if (!disk.isFull && bytes + AMPLE_BYTES <= (await this.space.forImages())) return true;
    await previous;
    return !disk.isFull && bytes <= (await this.space.forImages());
  }

  private async writeWhatFits(
    sessionId: string,
    files: LoadedFile[],
    options: BatchOptions,
  ): Promise<BatchOutcome> {
    await options.previous;
    if (files.length === 1) {
      options.disk.isFull = true;
      return {
        files: files.map(({ name }) => failed({ name, reason: DISK_FULL })),
        sessionCreated: false,
      };
    }
    const outcomes: BatchOutcome[] = [];
    for (const file of files) outcomes.push(await this.write(sessionId, [file], options));
    return {
      files: outcomes.flatMap((outcome) => outcome.files),
      sessionCreated: outcomes.some(({ sessionCreated }) => sessionCreated),
    };
  }
}

function report(
  files: LoadedFile[],
  { held, originals, fresh, damaged }: BatchPlan,
  result: BatchResult,
  { link }: BatchOptions,
): ImportedFileDto[] {
  return files.map((file) => {
    const [name, original] = [file.name, originals.get(file)];
    const hash = original?.hash ?? file.facts.hash;
    const [holder, placement] = [held.get(hash), result.placed?.get(hash)];
    const index = (holder ?? placement)?.index;
    const imageHash = original?.isLost ? file.facts.hash : hash;
    const stored = result.stored.get(file);
    const warnings = link && stored === 'copied' ? [NOT_LINKED] : [];
    if (!fresh.includes(file)) {
      if (holder?.erased) warnings.push(ERASED_WARNING);
      if (result.rerated.has(file)) warnings.push(RERATED_WARNING);
      const restored = damaged.includes(file) || undefined;
      return { name, status: 'duplicate', index, imageHash, stored, restored, warnings };
    }
    warnings.push(...file.generation.warnings, ...(placement?.isOlder ? [OLDER] : []));
    return { name, status: 'imported', index, imageHash, stored, warnings };
  });
}
