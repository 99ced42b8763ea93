import { Injectable } from '@nestjs/common';
import type { StorageMethod } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { SessionWriter } from '../../sessions/session-writer.service.js';
import { FileAppender, type LoadedFile } from './file-appender.service.js';
import { ERASED_WARNING } from './import-report.js';
import type { ImportedFileDto } from './import.dto.js';
import { type ExistingIteration, ImportsRepository } from './imports.repository.js';
import type { Placement } from './lineage.js';

const OLDER = "It is older than the session's latest iteration, so it did not become current.";
const NOT_LINKED =
  "It was copied: a hard link needs a file that is named by path, on the data folder's drive, and images that are kept there.";

export interface BatchOptions {
  dryRun: boolean;
  link: boolean;
  /** The write of the batch before, which must commit first. */
  previous?: Promise<unknown>;
}

export interface BatchOutcome {
  files: ImportedFileDto[];
  sessionCreated: boolean;
}

interface BatchStorage {
  /** Duplicates whose stored image is missing or damaged. */
  damaged: LoadedFile[];
  stored: Map<LoadedFile, StorageMethod>;
  link: boolean;
}

/** Another writer changed which of a batch's images the session holds. */
class ConcurrentWriteError extends Error {}

const hashOf = ({ facts }: LoadedFile): string => facts.hash;

/** Adds the files that a session lacks, in the order given and in one transaction. */
@Injectable()
export class BatchWriter {
  constructor(
    private readonly writer: SessionWriter,
    private readonly appender: FileAppender,
    private readonly imports: ImportsRepository,
    private readonly originals: OriginalsService,
  ) {}

  async write(
    sessionId: string,
    files: LoadedFile[],
    options: BatchOptions,
  ): Promise<BatchOutcome> {
    const hashes = files.map(hashOf);
    // Asked before the lock as well, so that an erased image is never written to the store again.
    const held = await this.imports.findExisting(sessionId, hashes);
    const distinct = files.filter((file, position) => hashes.indexOf(hashOf(file)) === position);
    const fresh = distinct.filter((file) => !held.has(hashOf(file)));
    const damaged = await this.originals.findDamaged(
      distinct.filter((file) => held.get(hashOf(file))?.erased === false),
    );
    const stored = new Map<LoadedFile, StorageMethod>();
    const storage = { damaged, stored, link: options.link };
    const images = [...fresh, ...damaged].map((file) => ({
      ...file,
      onStored: (method: StorageMethod) => stored.set(file, method),
    }));
    if (options.dryRun || images.length === 0) {
      return { files: report(files, fresh, held, storage), sessionCreated: false };
    }

    try {
      const writeOptions = { createSession: true, images, after: options.previous };
      return await this.writer.write(sessionId, writeOptions, async (write) => {
        const heldNow = await this.imports.findExisting(sessionId, hashes);
        if (hashes.some((hash) => held.get(hash)?.erased !== heldNow.get(hash)?.erased)) {
          throw new ConcurrentWriteError();
        }
        const placed = fresh.length > 0 ? await this.appender.append(write, fresh) : undefined;
        const { sessionCreated } = write;
        return { files: report(files, fresh, heldNow, storage, placed), sessionCreated };
      });
    } catch (error) {
      if (error instanceof ConcurrentWriteError) return this.write(sessionId, files, options);
      throw error;
    }
  }
}

function report(
  files: LoadedFile[],
  fresh: LoadedFile[],
  held: Map<string, ExistingIteration>,
  storage: BatchStorage,
  placed?: Map<string, Placement>,
): ImportedFileDto[] {
  return files.map((file) => {
    const [name, imageHash] = [file.name, hashOf(file)];
    const [holder, placement] = [held.get(imageHash), placed?.get(imageHash)];
    const index = (holder ?? placement)?.index;
    const stored = storage.stored.get(file);
    const warnings = storage.link && stored === 'copied' ? [NOT_LINKED] : [];
    if (!fresh.includes(file)) {
      if (holder?.erased) warnings.push(ERASED_WARNING);
      const restored = storage.damaged.includes(file) || undefined;
      return { name, status: 'duplicate', index, imageHash, stored, restored, warnings };
    }
    warnings.push(...file.generation.warnings, ...(placement?.isOlder ? [OLDER] : []));
    return { name, status: 'imported', index, imageHash, stored, warnings };
  });
}
