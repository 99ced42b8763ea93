import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { Generation } from '../../formats/read-generation.js';
import type { InspectedImage, StorageMethod } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { IterationsService } from '../../sessions/iterations.service.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { type SessionWrite, SessionWriter } from '../../sessions/session-writer.service.js';
import { storableName } from '../files/file-names.js';
import type { ImportedFileDto } from './import.dto.js';
import { type Holder, ImportsRepository } from './imports.repository.js';
import { Lineage, type Placement, type Standing } from './lineage.js';

const OLDER = "It is older than the session's latest iteration, so it did not become current.";
const ERASED = 'Its iteration was erased, and an import does not bring it back.';
const NOT_LINKED =
  "It was copied: a hard link needs a file that is named by path, on the data folder's drive, and images that are kept there.";

export interface BatchOptions {
  dryRun: boolean;
  link: boolean;
}

export interface LoadedFile extends InspectedImage {
  name: string;
  generation: Required<Generation>;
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
class Overtaken extends Error {}

const hashOf = ({ facts }: LoadedFile): string => facts.hash;

/** Adds the files that a session lacks, in the order given and in one transaction. */
@Injectable()
export class BatchWriter {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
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
    const held = await this.imports.findHolders(sessionId, hashes);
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
      return await this.writer.write(sessionId, { createSession: true, images }, async (write) => {
        const heldNow = await this.imports.findHolders(sessionId, hashes);
        if (hashes.some((hash) => held.get(hash)?.erased !== heldNow.get(hash)?.erased)) {
          throw new Overtaken();
        }
        const placed = fresh.length > 0 ? await this.append(write, fresh) : undefined;
        const { sessionCreated } = write;
        return { files: report(files, fresh, heldNow, storage, placed), sessionCreated };
      });
    } catch (error) {
      if (error instanceof Overtaken) return this.write(sessionId, files, options);
      throw error;
    }
  }

  private async append(write: SessionWrite, files: LoadedFile[]): Promise<Map<string, Placement>> {
    const lineage = new Lineage(await this.standingOf(write, files));
    const placed = new Map<string, Placement>();
    const drafts = files.map(({ name, facts, generation }) => {
      const { generator, prompt, parameters, timestamp } = generation;
      const dimensions = { width: facts.width, height: facts.height };
      const made = { prompt, parameters, dimensions, timestamp };
      const placement = lineage.place(made);
      placed.set(facts.hash, placement);
      const source = { generator, fileName: storableName(basename(name)) };
      return { ...made, parentIndex: placement.parentIndex, source, image: facts };
    });
    await this.revisions.append(write, drafts, lineage.currentIndex);
    return placed;
  }

  private async standingOf(write: SessionWrite, files: LoadedFile[]): Promise<Standing> {
    const { session } = write;
    const nextIndex = session.iterationCount;
    if (session.currentIndex === null) return { nextIndex };

    const current = await this.iterations.get(session, session.currentIndex);
    const latest = (await this.iterations.findLatest(session, 0)) ?? current;
    // Spares a long import of older files from scanning all that it has added, for every batch.
    const continuesOlderFiles = [latest, ...files.map(({ generation }) => generation)].every(
      ({ timestamp }) => timestamp < current.timestamp,
    );
    const newest = continuesOlderFiles
      ? current.timestamp
      : await this.imports.findNewestSinceCurrent(write);
    return { nextIndex, current, latest, newest };
  }
}

function report(
  files: LoadedFile[],
  fresh: LoadedFile[],
  held: Map<string, Holder>,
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
      if (holder?.erased) warnings.push(ERASED);
      const restored = storage.damaged.includes(file) || undefined;
      return { name, status: 'duplicate', index, imageHash, stored, restored, warnings };
    }
    warnings.push(...file.generation.warnings, ...(placement?.isOlder ? [OLDER] : []));
    return { name, status: 'imported', index, imageHash, stored, warnings };
  });
}
